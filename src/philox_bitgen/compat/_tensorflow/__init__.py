"""The parts of `philox_bitgen.compat.tensorflow`."""

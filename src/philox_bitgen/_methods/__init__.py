"""The sampling methods: each names a sampler and hands its arguments to the engine."""

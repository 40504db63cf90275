"""Arrays of the streams that keys name."""

"""What lies between a public method and a sampler's kernel. It is the same for every sampler."""

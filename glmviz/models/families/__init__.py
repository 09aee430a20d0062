"""The exponential families, a file each. `family.Family` says what each one provides."""

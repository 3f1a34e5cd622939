"""Each topic is a module with a `main()` that times sqlmine beside its peers."""

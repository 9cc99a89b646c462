"""Forces against forces: the solver, the simulation and break-even numbers."""

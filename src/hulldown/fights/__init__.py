"""One fight goes through: forces, aim, rounds, field, solver or simulation, fight."""

"""The solo battle of the PW Review article, written on hulldown's public interface alone."""

from hulldown.dice.runs import Estimate
from hulldown.skirmish.game import play
from hulldown.skirmish.report import Battle, Unit
from hulldown.skirmish.runs import Simulation, simulate
from hulldown.skirmish.scenarios import Scenario, scenario

__all__ = ["Battle", "Estimate", "Scenario", "Simulation", "Unit", "play", "scenario", "simulate"]

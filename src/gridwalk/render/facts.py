"""Each kind of answer as the keys and values of its JSON."""

from functools import singledispatch
from typing import Any

from gridwalk.solvers.answer import Answer, NoAnswer
from gridwalk.solvers.any_angle import Polyline
from gridwalk.solvers.changes import Plan
from gridwalk.solvers.cheapest import Route
from gridwalk.solvers.knight import Tour


@singledispatch
def facts_of(answer: Answer) -> dict[str, Any]:
    """Long lists of cells stay arrays."""
    raise TypeError(f"no facts for {answer!r}")


@facts_of.register
def _(none: NoAnswer) -> dict[str, Any]:
    return {"found": False, "reason": none.reason}


@facts_of.register
def _(route: Route) -> dict[str, Any]:
    measures = {"steps": route.steps, "cost": route.cost, "turns": route.turns}
    return {"found": True, **measures, "cells": route.cells}


@facts_of.register
def _(line: Polyline) -> dict[str, Any]:
    return {"found": True, "points": line.points, "length": line.length}


@facts_of.register
def _(plan: Plan) -> dict[str, Any]:
    return {**facts_of(plan.route), "opened": [change.cell for change in plan.changes]}


@facts_of.register
def _(tour: Tour) -> dict[str, Any]:
    return {"found": True, "cells": tour.cells, "closed": tour.closed}

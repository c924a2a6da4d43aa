"""Places a training curve in the plot that ordering.html draws."""

from typing import Any

LEFT, RIGHT, TOP, BOTTOM = 55, 435, 30, 170


def curve_plot(model: dict[str, Any]) -> dict[str, Any]:
    """A line for the loss and one for validation τ, each on its own scale."""
    curve = model["curve"]
    steps = max(point["step"] for point in curve)
    lines = []
    for key, name in (("loss", "training loss"), ("validation", "validation τ")):
        if values := {point["step"]: point[key] for point in curve if point[key] is not None}:
            lines.append({"name": name, **_placed(values, steps)})
    return {"experiment": model["experiment"], "steps": steps, "lines": lines}


def _placed(values: dict[int, float], steps: int) -> dict[str, Any]:
    low, high = min(values.values()), max(values.values())
    margin = max((high - low) / 10, 0.01)
    low, high = low - margin, high + margin

    def y(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low), 1)

    return {
        "ticks": [(y(value), value) for value in (low, (low + high) / 2, high)],
        "points": [(round(LEFT + (RIGHT - LEFT) * step / steps, 1), y(v), v) for step, v in values.items()],
    }

"""The one optimiser that every small model is fitted with."""

from collections.abc import Callable

import torch


def minimise(loss: Callable[[], torch.Tensor], parameters: list[torch.Tensor], steps: int) -> None:
    for parameter in parameters:
        parameter.requires_grad_()
    optimiser = torch.optim.LBFGS(
        parameters, max_iter=steps, history_size=20, line_search_fn="strong_wolfe"
    )

    def step() -> torch.Tensor:
        optimiser.zero_grad()
        value = loss()
        value.backward()
        return value.detach()

    optimiser.step(step)
    for parameter in parameters:
        parameter.requires_grad_(False)

"""What a model call cost. An unknown price is None, never zero."""

from dataclasses import dataclass

from registry.specs import Price


@dataclass(frozen=True)
class Usage:
    input_tokens: int  # Cached tokens included.
    output_tokens: int  # Reasoning tokens included.
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0


def cost_of(usage: Usage | None, *, model: str, base_url: str, own_price: Price | None) -> float | None:
    if usage is None:
        return None
    if own_price is not None:
        cached = 0 if own_price.cached_input is None else min(usage.cache_read_tokens, usage.input_tokens)
        for_input = (usage.input_tokens - cached) * own_price.input + cached * (own_price.cached_input or 0)
        return (for_input + usage.output_tokens * own_price.output) / 1e6
    import genai_prices

    try:
        # Looked up by address: a local model that borrows a hosted model's name does not cost what that one does.
        listed = genai_prices.calc_price(genai_prices.Usage(**vars(usage)), model, provider_api_url=base_url)
    except (LookupError, ValueError):
        return None
    return float(listed.total_price)

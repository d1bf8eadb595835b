from registry.models.agents import Agent, AgentVersion
from registry.models.blocks import Block, BlockVersion
from registry.models.runners import Provider, Runner

__all__ = ["Agent", "AgentVersion", "Block", "BlockVersion", "Provider", "Runner"]

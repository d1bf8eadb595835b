from registry.models.agents import Agent, AgentVersion
from registry.models.blocks import Block, BlockVersion
from registry.models.files import App, File, FileVersion
from registry.models.runners import Provider, Runner

__all__ = ["Agent", "AgentVersion", "App", "Block", "BlockVersion", "File", "FileVersion", "Provider", "Runner"]

"""One tool in each framework, called through the framework by a scripted model."""

import asyncio
import json
from importlib import import_module

import agents
import pydantic_ai
from langchain_core.tools import StructuredTool, tool

from tests.client.agents import in_pydantic_ai


def from_function(framework, function):
    if framework == "openai_agents":
        return agents.function_tool(function, strict_mode=False)
    return tool(function) if framework == "langgraph" else pydantic_ai.Tool(function)


def from_schema(framework, name, schema, function):
    if framework == "langgraph":
        return StructuredTool(name=name, description="", args_schema=schema, func=function)
    if framework == "pydantic_ai":
        return pydantic_ai.Tool.from_schema(function, name, "", schema)

    async def invoke(context, text):
        return function(**json.loads(text))

    return agents.FunctionTool(name, "", schema, invoke, strict_json_schema=False)


def gated(framework, oversight, one, **options):
    return import_module(f"oversight_client.{framework}").gate(oversight, one, **options)


def driver(framework, script, *tools):
    """An agent with these tools, to `start` and `resume`."""
    module = import_module(f"tests.client.agents.in_{framework}")
    result = object.__new__(module.Driver)
    if framework == "langgraph":
        result.model, result.tools = module.scripted(script), list(tools)
    elif framework == "openai_agents":
        result.agent = agents.Agent(name="A", model=module.scripted(script), tools=list(tools))
    else:
        result.agent = module.agent_with(script, *tools)
    return result


def call(framework, one, name, args):
    """What the tool answers is not read, so it need not be gated."""
    if framework == "langgraph":
        return one.invoke({"type": "tool_call", "id": "1", "name": name, "args": args})
    if framework == "openai_agents":
        agent = driver(framework, [[(name, args)]], one).agent
        return asyncio.run(import_module("oversight_client.openai_agents").run(agent, "Help."))
    toolset = pydantic_ai.FunctionToolset([one]) if isinstance(one, pydantic_ai.Tool) else one
    return asyncio.run(in_pydantic_ai.agent_with([[(name, args)]], toolset).run("Help."))

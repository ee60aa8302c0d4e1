"""The bodies as OpenAPI describes them.

These models only describe. `codebreaker_wire` reads and writes the JSON, at a fraction of the
cost and with causes that people can act on, and the tests hold the two together.
"""

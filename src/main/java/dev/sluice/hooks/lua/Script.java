package dev.sluice.hooks.lua;

/** Lua source, with the name that errors give it. */
public record Script(String name, String source) {}

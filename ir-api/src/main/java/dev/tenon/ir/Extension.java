package dev.tenon.ir;

/** An op that a plug-in adds. The plug-in must lower it before instructions are selected. */
public record Extension(String name, Effect effect) {}

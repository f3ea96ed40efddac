package dev.sluice.rest;

import dev.sluice.access.Caller;
import jakarta.inject.Singleton;

/** The caller of the request being served. */
@Singleton
public class CurrentCaller {
    public Caller get() {
        return Caller.ANONYMOUS;
    }
}

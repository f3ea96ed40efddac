package dev.sluice.hooks.lua;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.CatalogException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Serves one script's library calls. The script refers to a function by its index here; 0 is {@code require}. */
final class Callbacks {
    private static final int MAX_FUNCTIONS = 20_000;

    private record Handle(String name, LuaFunction function, boolean waits) {}

    private final Library library;
    private final HookContext context;
    private final ExecutorService waiters;
    private final List<Handle> handles = new ArrayList<>();

    Callbacks(Library library, HookContext context, ExecutorService waiters) {
        this.library = library;
        this.context = context;
        this.waiters = waiters;
    }

    byte[] encode(Object value, boolean waits) {
        return Wire.encode(value, (name, function) -> {
            if (handles.size() >= MAX_FUNCTIONS) {
                throw CatalogException.invalid(
                        "the script has made too many library objects; make each one once, outside any loop");
            }
            handles.add(new Handle(name, function, waits));
            return handles.size();
        });
    }

    /** The reply is true and the results, or false and a message. */
    byte[] answer(byte[] call) throws TimeoutException {
        try {
            JsonNode values = Wire.decode(call);
            int number = values.path(0).intValue();
            if (number == 0) {
                return require(new LuaArguments("require", values).text(1));
            }
            Handle handle = handles.get(number - 1);
            LuaArguments arguments = new LuaArguments(handle.name(), values);
            Object result = handle.waits()
                    ? waitFor(() -> handle.function().call(arguments))
                    : handle.function().call(arguments);
            List<@Nullable Object> reply = new ArrayList<>(List.of(true));
            reply.addAll(
                    result instanceof LuaFunction.Results results
                            ? results.values()
                            : Collections.singletonList(result));
            return encode(reply, handle.waits());
        } catch (CatalogException e) {
            if (!e.kind().isRefusal()) {
                throw e;
            }
            return encode(List.of(false, e.getMessage()), false);
        } catch (StackOverflowError e) {
            return encode(List.of(false, "an argument of the library call is nested too deeply"), false);
        }
    }

    private byte[] require(String name) {
        Optional<String> source = library.source(name);
        if (source.isPresent()) {
            return encode(List.of(true, source.get()), false);
        }
        LuaModule module = library.module(name);
        return encode(List.of(true, module.open(context)), module.waits());
    }

    private @Nullable Object waitFor(Callable<@Nullable Object> work) throws TimeoutException {
        Future<@Nullable Object> result = waiters.submit(work);
        try {
            return result.get(context.deadline().remaining().toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        } catch (InterruptedException e) {
            throw Deadline.interrupted(e);
        } finally {
            result.cancel(true);
        }
    }
}

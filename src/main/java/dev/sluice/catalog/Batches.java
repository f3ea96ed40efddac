package dev.sluice.catalog;

import dev.sluice.access.Scope;
import dev.sluice.model.Name;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Walks a listing of any length with one batch in memory, and no connection held between batches. */
public final class Batches<T> implements Iterator<T> {
    public static final int SIZE = 100;

    private final Fetch<T> fetch;
    private final Predicate<T> keep;
    private final Deque<T> ready = new ArrayDeque<>();
    private @Nullable T last;
    private boolean exhausted;

    public interface Fetch<T> {
        /** Up to {@link #SIZE} entries after the given one, or from the start. */
        List<T> after(@Nullable T last);
    }

    public Batches(Fetch<T> fetch) {
        this(fetch, entry -> true);
    }

    public Batches(Fetch<T> fetch, Predicate<T> keep) {
        this.fetch = fetch;
        this.keep = keep;
    }

    /** The entries after a key, in the order of their keys, whose name and scope let them be shown. */
    public static <T> Iterator<T> byName(
            String afterKey,
            Function<String, List<Listed<T>>> fetch,
            Function<T, Name> name,
            BiPredicate<String, Scope> shown) {
        return new Batches<Listed<T>>(
                        last -> fetch.apply(
                                last == null
                                        ? afterKey
                                        : name.apply(last.value()).key()),
                        entry -> shown.test(name.apply(entry.value()).text(), entry.scope()))
                .map(Listed::value);
    }

    @Override
    public boolean hasNext() {
        while (ready.isEmpty() && !exhausted) {
            List<T> batch = fetch.after(last);
            exhausted = batch.size() < SIZE;
            last = batch.isEmpty() ? null : batch.get(batch.size() - 1);
            batch.stream().filter(keep).forEach(ready::add);
        }
        return !ready.isEmpty();
    }

    @Override
    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return ready.remove();
    }

    public <R> Iterator<R> map(Function<T, R> mapper) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return Batches.this.hasNext();
            }

            @Override
            public R next() {
                return mapper.apply(Batches.this.next());
            }
        };
    }
}

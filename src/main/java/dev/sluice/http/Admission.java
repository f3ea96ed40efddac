package dev.sluice.http;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Limits the number of running requests, and the total size of their large bodies. Other requests wait in a bounded
 * queue, where they hold no thread. A small request may overtake a large one that waits for memory.
 */
final class Admission {
    enum Verdict {
        RUN,
        WAIT,
        REFUSE
    }

    /** One request's claim. {@code whenAdmitted} is called only if it had to wait. */
    static final class Ticket {
        private final long bytes;
        private final Runnable whenAdmitted;

        Ticket(long bytes, Runnable whenAdmitted) {
            this.bytes = bytes;
            this.whenAdmitted = whenAdmitted;
        }
    }

    private final int maxRunning;
    private final int maxWaiting;
    private final long maxBytes;

    private final Set<Ticket> waiting = new LinkedHashSet<>();
    /** For each running request, a reference count: the HTTP exchange and the resource method each hold one. */
    private final Map<Ticket, Integer> holders = new HashMap<>();

    private long bytes;

    Admission(int maxRunning, int maxWaiting, long maxBytes) {
        this.maxRunning = maxRunning;
        this.maxWaiting = maxWaiting;
        this.maxBytes = maxBytes;
    }

    synchronized Verdict enter(Ticket ticket) {
        if (tryToRun(ticket)) {
            return Verdict.RUN;
        }
        if (waiting.size() >= maxWaiting) {
            return Verdict.REFUSE;
        }
        waiting.add(ticket);
        return Verdict.WAIT;
    }

    /** Takes a ticket out of the queue. False if it is not waiting any more. */
    synchronized boolean giveUp(Ticket ticket) {
        return waiting.remove(ticket);
    }

    /** Keeps a running request's slot until one more {@link #leave}. False if it has left already. */
    synchronized boolean hold(Ticket ticket) {
        return holders.computeIfPresent(ticket, (same, count) -> count + 1) != null;
    }

    void leave(Ticket ticket) {
        release(ticket).forEach(next -> next.whenAdmitted.run());
    }

    synchronized int running() {
        return holders.size();
    }

    synchronized int waiting() {
        return waiting.size();
    }

    private synchronized List<Ticket> release(Ticket ticket) {
        Integer count = holders.remove(ticket);
        if (count == null) {
            waiting.remove(ticket);
            return List.of();
        }
        if (count > 1) {
            holders.put(ticket, count - 1);
            return List.of();
        }
        bytes -= ticket.bytes;
        List<Ticket> admitted = new ArrayList<>();
        for (Iterator<Ticket> queue = waiting.iterator(); queue.hasNext() && holders.size() < maxRunning; ) {
            Ticket next = queue.next();
            if (tryToRun(next)) {
                queue.remove();
                admitted.add(next);
            }
        }
        return admitted;
    }

    /** A body larger than the whole allowance runs once it is the only large one. */
    private boolean tryToRun(Ticket ticket) {
        boolean fits = ticket.bytes == 0 || bytes == 0 || bytes + ticket.bytes <= maxBytes;
        if (!fits || holders.size() >= maxRunning) {
            return false;
        }
        holders.put(ticket, 1);
        bytes += ticket.bytes;
        return true;
    }
}

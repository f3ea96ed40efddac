package dev.sluice.postgres.cache;

/**
 * Once a cache has overflowed, this admits only keys that have come by lately. A scan over a large catalog would otherwise pay
 * for storing and evicting entries that are never read. A wrong answer costs only time, so its threads need not agree.
 */
final class Doorkeeper {
    private final int[] seen;
    private volatile boolean hasOverflowed;

    Doorkeeper(int remembered) {
        seen = new int[remembered];
    }

    void overflowed() {
        hasOverflowed = true;
    }

    boolean admits(Object key) {
        int hash = key.hashCode();
        int slot = Math.floorMod(hash, seen.length);
        boolean isKnown = seen[slot] == hash;
        seen[slot] = hash;
        return isKnown || !hasOverflowed;
    }
}

package dev.sluice.faults;

import dev.sluice.testing.Frozen;
import dev.sluice.testing.ServerProcess;
import java.util.List;
import java.util.Random;

/** What can go wrong. Each fault returns once it is over, while the writers carry on throughout. */
enum Fault {
    /** Longer than a writer waits, so that its request wakes up stale after it has moved on. */
    PAUSE_REPLICA {
        @Override
        void strike(Cluster cluster, Random random) throws InterruptedException {
            pause(any(cluster.replicas, random), Client.PATIENCE.toMillis() + 500 + random.nextInt(2_000));
        }
    },
    /** Longer than a task's lease, so that its publisher wakes up after another has taken over. */
    PAUSE_REPLICA_PAST_ITS_LEASES {
        @Override
        void strike(Cluster cluster, Random random) throws InterruptedException {
            pause(any(cluster.replicas, random), Cluster.LEASE.toMillis() + 2_000);
        }
    },
    KILL_REPLICA {
        @Override
        void strike(Cluster cluster, Random random) {
            ServerProcess replica = any(cluster.replicas, random);
            replica.kill();
            replica.start();
        }
    },
    RESTART_DATABASE {
        @Override
        void strike(Cluster cluster, Random random) {
            cluster.databaseControl.stop();
            cluster.databaseControl.start();
        }
    },
    CRASH_DATABASE {
        @Override
        void strike(Cluster cluster, Random random) {
            cluster.databaseControl.crash();
            cluster.databaseControl.start();
        }
    },
    LOSE_SERVER_REPLIES {
        @Override
        void strike(Cluster cluster, Random random) throws InterruptedException {
            loseReplies(cluster.replicaLinks, random);
        }
    },
    LOSE_DATABASE_REPLIES {
        @Override
        void strike(Cluster cluster, Random random) throws InterruptedException {
            loseReplies(List.of(cluster.databaseLink), random);
        }
    };

    abstract void strike(Cluster cluster, Random random) throws InterruptedException;

    private static void pause(ServerProcess replica, long millis) throws InterruptedException {
        try (Frozen frozen = new Frozen(List.of(replica.pid()))) {
            Thread.sleep(millis);
        }
    }

    /** One at a time, since a burst would mostly hit the attempts to reconnect. */
    private static void loseReplies(List<LossyLink> links, Random random) throws InterruptedException {
        for (int count = 0; count < 40; count++) {
            any(links, random).loseNextReplies(1);
            Thread.sleep(50);
        }
        links.forEach(link -> link.loseNextReplies(0));
    }

    private static <T> T any(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}

package dev.sluice.faults;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** A TCP relay on loopback that can lose replies: the request arrives and is worked, and then the connection breaks. */
final class LossyLink implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger toLose = new AtomicInteger();
    private final AtomicInteger lost = new AtomicInteger();
    private final int targetPort;

    LossyLink(int targetPort) throws IOException {
        this.targetPort = targetPort;
        threads.execute(this::accept);
    }

    int port() {
        return listener.getLocalPort();
    }

    void loseNextReplies(int count) {
        toLose.set(count);
    }

    int lost() {
        return lost.get();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdown();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                threads.execute(() -> relay(client));
            }
        } catch (IOException closed) {
            // The run is over.
        }
    }

    private void relay(Socket client) {
        try (client;
                Socket server = new Socket(InetAddress.getLoopbackAddress(), targetPort)) {
            threads.execute(() -> copy(client, server, () -> false));
            copy(server, client, this::losesThisReply);
        } catch (IOException down) {
            // The client finds its connection closed, as it would without the relay.
        }
    }

    private boolean losesThisReply() {
        boolean loses = toLose.getAndUpdate(count -> Math.max(0, count - 1)) > 0;
        if (loses) {
            lost.incrementAndGet();
        }
        return loses;
    }

    private static void copy(Socket from, Socket to, BooleanSupplier breaks) {
        byte[] buffer = new byte[16 * 1024];
        try (from;
                to) {
            to.setTcpNoDelay(true);
            int length;
            while ((length = from.getInputStream().read(buffer)) > 0 && !breaks.getAsBoolean()) {
                to.getOutputStream().write(buffer, 0, length);
            }
        } catch (IOException broken) {
            // Closing both ends passes the break on.
        }
    }
}

package dev.sluice.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/** A TCP relay between two loopback ports, for tests that need a network to fail. Close it for an outage. */
public final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile Predicate<String> losesReplyTo = request -> false;

    public Relay(int port, int targetPort) throws IOException {
        listener.setReuseAddress(true);
        listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        background(() -> {
            while (!listener.isClosed()) {
                relay(listener.accept(), targetPort);
            }
        });
    }

    /** A client that reconnects at once can still be accepted while the relay closes. */
    private synchronized void relay(Socket client, int targetPort) throws IOException {
        if (listener.isClosed()) {
            client.close();
            return;
        }
        sockets.add(client);
        Socket target = new Socket(InetAddress.getLoopbackAddress(), targetPort);
        sockets.add(target);
        AtomicBoolean muted = new AtomicBoolean();
        background(() -> pump(client, target, text -> {
            muted.compareAndSet(false, losesReplyTo.test(text));
            return true;
        }));
        background(() -> pump(target, client, text -> !muted.get() || text.startsWith("HTTP/1.1 100")));
    }

    /** Requests that start with this text still arrive, but their sender never hears back. */
    public void loseRepliesTo(String requestStart) {
        losesReplyTo = request -> request.startsWith(requestStart);
    }

    @Override
    public synchronized void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdownNow();
    }

    private static void pump(Socket from, Socket to, Predicate<String> passes) throws IOException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[16_384];
            for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
                if (passes.test(new String(buffer, 0, count, StandardCharsets.ISO_8859_1))) {
                    to.getOutputStream().write(buffer, 0, count);
                }
            }
        }
    }

    private interface Io {
        void run() throws IOException;
    }

    private void background(Io work) {
        threads.execute(() -> {
            try {
                work.run();
            } catch (IOException ignored) {
                // A socket was closed, which is how every one of these ends.
            }
        });
    }
}

package dev.sluice.launch;

import io.quarkus.runtime.configuration.ConfigurationException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** Where the server listens. */
record ListenAddress(String host, int port) {
    /** Fails at once, whereas Quarkus would first start and migrate the database. */
    @SuppressWarnings("AddressSelection") // Quarkus, too, binds only the first address of a name.
    void requireFree() {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(host, port));
        } catch (IOException e) {
            throw new ConfigurationException(explain(e));
        }
    }

    String explain(Throwable bindFailure) {
        String reason = String.valueOf(bindFailure.getMessage());
        if (reason.contains("in use")) {
            return "Port %s on %s is in use. Stop the program that holds it, or set QUARKUS_HTTP_PORT to another port."
                    .formatted(port, host);
        }
        return "Listening on %s, port %s, failed (%s). Check QUARKUS_HTTP_HOST and QUARKUS_HTTP_PORT."
                .formatted(host, port, reason);
    }

    /** For a client on this machine, which cannot connect to a wildcard. */
    String url(String scheme) {
        String name = switch (host) {
            case "0.0.0.0", "::", "[::]" -> "localhost";
            default -> host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
        };
        return "%s://%s:%s".formatted(scheme, name, port);
    }
}

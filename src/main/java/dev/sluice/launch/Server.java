package dev.sluice.launch;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.vertx.http.HttpServer;
import org.eclipse.microprofile.config.Config;

/** Runs once Quarkus is listening: says how to reach the server, then waits for the end. */
final class Server implements QuarkusApplication {
    private final HttpServer http;
    private final Config config;

    Server(HttpServer http, Config config) {
        this.http = http;
        this.config = config;
    }

    @Override
    public int run(String... args) {
        String host = config.getValue("quarkus.http.host", String.class);
        String url = http.getSecurePort() > 0
                ? new ListenAddress(host, http.getSecurePort()).url("https")
                : new ListenAddress(host, http.getPort()).url("http");
        Banner banner = new Banner(url, isOn("sluice.embedded"), isOn("sluice.auth.enabled"));
        // JSON logs are for a program, which would trip over plain lines.
        if (!isOn("quarkus.log.console.json.enabled")) {
            System.out.println(banner.text(new LaunchSettings(config)));
        }
        Quarkus.waitForExit();
        return 0;
    }

    private boolean isOn(String setting) {
        return config.getOptionalValue(setting, Boolean.class).orElse(false);
    }
}

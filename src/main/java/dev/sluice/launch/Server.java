package dev.sluice.launch;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.vertx.http.HttpServer;
import jakarta.enterprise.inject.spi.BeanManager;
import org.eclipse.microprofile.config.Config;
import org.jboss.logging.Logger;

/** Runs once Quarkus is listening: says how to reach the server, then waits for the end. */
final class Server implements QuarkusApplication {
    private static final Logger LOG = Logger.getLogger(Server.class);

    private final HttpServer http;
    private final Config config;
    private final BeanManager beans;

    Server(HttpServer http, Config config, BeanManager beans) {
        this.http = http;
        this.config = config;
        this.beans = beans;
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
        for (String name : KnownSettings.ofMappingsIn(beans).strangersAmong(config.getPropertyNames())) {
            LOG.warnf("%s is not a setting and has no effect. See docs/configuration.md.", name);
        }
        Quarkus.waitForExit();
        return 0;
    }

    private boolean isOn(String setting) {
        return config.getOptionalValue(setting, Boolean.class).orElse(false);
    }
}

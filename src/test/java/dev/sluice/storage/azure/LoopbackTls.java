package dev.sluice.storage.azure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.TempFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A certificate for 127.0.0.1, which this JVM trusts until it is closed. Azure's SDK sends tokens only over TLS. */
public final class LoopbackTls implements AutoCloseable {
    static final String PASSWORD = "loopback";

    private final TempFolder folder = TempFolder.create();
    private final SSLContext before = SSLContext.getDefault();
    private final SSLContext context = SSLContext.getInstance("TLS");

    public LoopbackTls() throws IOException, GeneralSecurityException {
        ProcessBuilder keytool = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", file().toString());
        keytool.command()
                .addAll(List.of(
                        ("-genkeypair -keyalg EC -dname CN=loopback -ext san=ip:127.0.0.1 -storepass " + PASSWORD)
                                .split(" ")));
        assertThat(keytool.start().onExit().join().exitValue()).isZero();
        KeyStore store = KeyStore.getInstance(file().toFile(), PASSWORD.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, PASSWORD.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        SSLContext.setDefault(context);
    }

    /** Makes another JVM trust it. */
    public String[] jvmOptions() {
        return new String[] {"-Djavax.net.ssl.trustStore=" + file(), "-Djavax.net.ssl.trustStorePassword=" + PASSWORD};
    }

    Path file() {
        return folder.path().resolve("loopback.pfx");
    }

    SSLContext context() {
        return context;
    }

    @Override
    public void close() {
        SSLContext.setDefault(before);
        folder.close();
    }
}

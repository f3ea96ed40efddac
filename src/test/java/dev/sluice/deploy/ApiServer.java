package dev.sluice.deploy;

import static org.awaitility.Awaitility.await;

import dev.sluice.testing.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;

/** A real kube-apiserver with its etcd, on loopback. It validates and admits objects; nothing runs them. */
final class ApiServer implements AutoCloseable {
    private final Tool etcd = Tool.named("etcd");
    private final Tool apiServer = Tool.named("kube-apiserver");
    private final Tool kubectl = Tool.named("kubectl");

    private final int port = ServerProcess.freePort();
    private final String token = UUID.randomUUID().toString();
    private final List<Process> processes = new ArrayList<>();
    private final Path folder;

    ApiServer(Path folder) {
        this.folder = folder;
    }

    void start() throws IOException, NoSuchAlgorithmException {
        String store = "http://127.0.0.1:" + ServerProcess.freePort();
        String peer = "http://127.0.0.1:" + ServerProcess.freePort();
        launch(
                etcd,
                "--data-dir=" + folder.resolve("etcd"),
                "--listen-client-urls=" + store,
                "--advertise-client-urls=" + store,
                "--listen-peer-urls=" + peer,
                "--initial-advertise-peer-urls=" + peer,
                "--initial-cluster=default=" + peer);
        Path key = Files.writeString(folder.resolve("accounts.key"), newKey());
        launch(
                apiServer,
                "--etcd-servers=" + store,
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                "--secure-port=" + port,
                "--endpoint-reconciler-type=none",
                "--service-cluster-ip-range=10.0.0.0/24",
                "--cert-dir=" + folder,
                "--token-auth-file=" + Files.writeString(folder.resolve("tokens"), token + ",admin,1,system:masters\n"),
                "--service-account-issuer=https://kubernetes.default.svc.cluster.local",
                "--service-account-key-file=" + key,
                "--service-account-signing-key-file=" + key);
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(() -> kubectl("", "get", "--raw=/readyz").ok());
    }

    Tool.Result kubectl(String input, String... arguments) {
        List<String> all = new ArrayList<>(List.of(
                "--server=https://127.0.0.1:" + port,
                "--token=" + token,
                "--certificate-authority=" + folder.resolve("apiserver.crt")));
        all.addAll(List.of(arguments));
        return kubectl.run(all, input);
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    private void launch(Tool tool, String... arguments) throws IOException {
        Path log = Path.of("target", tool.program().getFileName() + ".log");
        processes.add(
                tool.command(List.of(arguments)).redirectOutput(log.toFile()).start());
    }

    private static String newKey() throws NoSuchAlgorithmException {
        byte[] key = KeyPairGenerator.getInstance("RSA")
                .generateKeyPair()
                .getPrivate()
                .getEncoded();
        return "-----BEGIN PRIVATE KEY-----\n" + Base64.getMimeEncoder().encodeToString(key)
                + "\n-----END PRIVATE KEY-----\n";
    }
}

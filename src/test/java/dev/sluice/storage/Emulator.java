package dev.sluice.storage;

import static org.awaitility.Awaitility.await;

import dev.sluice.deploy.Tool;
import dev.sluice.testing.ServerProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;

/** A cloud's emulator as a process on a loopback port. */
public record Emulator(int port, Process process) implements AutoCloseable {
    /** Skips the calling test if the program is not installed. */
    public static Emulator start(String program, IntFunction<List<String>> argumentsForPort) throws IOException {
        int port = ServerProcess.freePort();
        Path log = Path.of("target", program + ".log");
        ProcessBuilder command =
                Tool.named(program).command(argumentsForPort.apply(port)).redirectOutput(log.toFile());
        Emulator emulator = new Emulator(port, command.start());
        Runtime.getRuntime().addShutdownHook(new Thread(emulator.process()::destroyForcibly));
        await("the emulator that logs to " + log)
                .atMost(Duration.ofMinutes(2))
                .ignoreExceptions()
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
        return emulator;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}

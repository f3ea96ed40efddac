package dev.sluice.hooks.lua;

import java.io.File;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** The command line of a worker: this server's own Java, with little more than Lua on its class path. */
final class WorkerCommand {
    /** One resource of each jar that a worker needs. */
    private static final List<String> NEEDED = List.of(
            "dev/sluice/hooks/lua/WorkerMain.class",
            "lua/sandbox.lua",
            "party/iroiro/luajava/Lua.class",
            "party/iroiro/luajava/lua54/Lua54.class",
            "liblua5464.so",
            "com/badlogic/gdx/jnigen/loader/SharedLibraryLoader.class",
            "com/badlogic/gdx/jnigen/commons/Os.class");
    /** The JVM runs a few lines per script, so it needs no compiler. It must never write to standard output. */
    private static final List<String> JVM_OPTIONS = List.of(
            "-Xint",
            "-Xms8m",
            "-Xmx16m",
            "-Xss2m",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-XX:+DisableAttachMechanism",
            "-Xlog:disable",
            "-XX:+DisplayVMOutputToStderr",
            "-XX:+SuppressFatalErrorMessage",
            "-XX:-CreateCoredumpOnCrash",
            "--enable-native-access=ALL-UNNAMED");

    private static final String SHELL = "/bin/sh";
    /** The JVM's share of the {@code ulimit}, which stops allocations too sudden for {@link WorkerMain} to notice. */
    private static final long JVM_MIB = 128;

    private WorkerCommand() {}

    /** The worker unpacks the native library into the scratch folder. */
    static ProcessBuilder build(int memoryMib, Path scratch) {
        List<String> command = new ArrayList<>();
        if (Files.isExecutable(Path.of(SHELL))) {
            command.addAll(List.of(
                    SHELL, "-c", "ulimit -d " + (memoryMib + JVM_MIB) * 1024 + " 2>/dev/null; exec \"$@\"", "lua"));
        }
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(JVM_OPTIONS);
        command.addAll(List.of(
                "-Djava.io.tmpdir=" + scratch,
                "-cp",
                NEEDED.stream().map(WorkerCommand::holderOf).distinct().collect(Collectors.joining(File.pathSeparator)),
                WorkerMain.class.getName(),
                Long.toString((long) memoryMib << 20)));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().clear();
        // Each further arena would reserve 64 MiB at once, and count against the script.
        builder.environment().put("MALLOC_ARENA_MAX", "1");
        builder.environment().put("LC_ALL", "C.UTF-8");
        return builder;
    }

    private static String holderOf(String resource) {
        URL url = Objects.requireNonNull(WorkerCommand.class.getClassLoader().getResource(resource), resource);
        String text = url.toString();
        String holder = text.substring(0, text.length() - resource.length()).replaceAll("^jar:|!/$", "");
        return Path.of(URI.create(holder)).toString();
    }
}

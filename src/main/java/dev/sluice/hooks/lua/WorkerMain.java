package dev.sluice.hooks.lua;

import com.sun.management.OperatingSystemMXBean;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import party.iroiro.luajava.Lua;
import party.iroiro.luajava.LuaException;
import party.iroiro.luajava.lua54.Lua54;

/** A worker process. It runs one script after another, each in a fresh state, until its input closes. */
final class WorkerMain {
    static final int OUT_OF_MEMORY = 86;
    private static final byte[] READY = {'R', 0, 0, 0, 0};
    private static final List<String> LIBRARIES =
            List.of("coroutine", "debug", "io", "math", "string", "table", "utf8");

    private static volatile boolean running;

    private WorkerMain() {}

    /** The argument is the memory that a script may use, in bytes. */
    public static void main(String[] args) throws IOException {
        ByteBuffer sandbox = compileSandbox();
        Thread watch = watch(Long.parseLong(args[0]));
        try (OutputStream server = new FileOutputStream(FileDescriptor.out)) {
            server.write(READY);
            while (true) {
                byte[] verdict;
                // The state is closed before the reply, because a finaliser can loop.
                try (Lua lua = new Lua54()) {
                    LIBRARIES.forEach(lua::openLibrary);
                    lua.load(sandbox, "=sandbox");
                    lua.pCall(0, 1);
                    if (!lua.isFunction(-1)) {
                        return;
                    }
                    running = true;
                    LockSupport.unpark(watch);
                    lua.pCall(0, 1);
                    ByteBuffer result = Objects.requireNonNull(lua.toDirectBuffer(-1));
                    verdict = new byte[result.remaining()];
                    result.get(verdict);
                }
                running = false;
                server.write(verdict);
            }
        } catch (LuaException e) {
            if (e.type != LuaException.LuaError.MEMORY) {
                throw e;
            }
            Runtime.getRuntime().halt(OUT_OF_MEMORY);
        }
    }

    private static ByteBuffer compileSandbox() throws IOException {
        try (InputStream file = Objects.requireNonNull(WorkerMain.class.getResourceAsStream("/lua/sandbox.lua"));
                Lua lua = new Lua54()) {
            byte[] source = file.readAllBytes();
            lua.load(ByteBuffer.allocateDirect(source.length).put(source).flip(), "=sandbox");
            return Objects.requireNonNull(lua.dump());
        }
    }

    /** Lua allocates off-heap and cannot be interrupted, so the process halts on excess memory, or if the server is gone. */
    private static Thread watch(long allowance) {
        OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        Optional<ProcessHandle> server = ProcessHandle.current().parent();
        AtomicLong limit = new AtomicLong();
        Thread watch = new Thread(() -> {
            while (true) {
                while (!running) {
                    LockSupport.park();
                }
                try {
                    Thread.sleep(5);
                } catch (InterruptedException e) {
                    Runtime.getRuntime().halt(1);
                }
                if (running && system.getCommittedVirtualMemorySize() > limit.get()) {
                    Runtime.getRuntime().halt(OUT_OF_MEMORY);
                }
                if (running && !ProcessHandle.current().parent().equals(server)) {
                    Runtime.getRuntime().halt(1);
                }
            }
        });
        watch.setDaemon(true);
        watch.start();
        limit.set(system.getCommittedVirtualMemorySize() + allowance);
        return watch;
    }
}

package dev.sluice.tasks;

import java.util.concurrent.ThreadFactory;

/** Makes background threads that do not keep the JVM alive, and that see the application's classes whoever starts them. */
public record DaemonThreads(String name) implements ThreadFactory {
    @Override
    public Thread newThread(Runnable job) {
        Thread thread = new Thread(job);
        thread.setName("sluice-" + name + "-" + thread.getId());
        thread.setDaemon(true);
        thread.setContextClassLoader(DaemonThreads.class.getClassLoader());
        return thread;
    }
}

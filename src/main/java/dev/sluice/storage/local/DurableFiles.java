package dev.sluice.storage.local;

import dev.sluice.storage.Content;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes that appear whole or not at all, and that survive a power cut once they return. */
final class DurableFiles {
    private static final String DRAFT_PREFIX = ".sluice-";
    private static final Pattern DRAFT = Pattern.compile(Pattern.quote(DRAFT_PREFIX) + "[\\p{XDigit}-]{36}");
    private static final int MAX_DRAFTS = 3;

    private interface Naming {
        /** Gives the finished draft (a temporary file) its final name. False if that name is taken. */
        boolean name(Path draft) throws IOException;
    }

    private DurableFiles() {}

    static boolean isDraft(String name) {
        return DRAFT.matcher(name).matches();
    }

    /** A hard link is the only portable way to rename a file atomically without replacing an existing one. */
    static boolean create(Path target, Content content) throws IOException {
        return store(target, content, draft -> {
            try {
                Files.createLink(target, draft);
                return true;
            } catch (FileAlreadyExistsException e) {
                return false;
            }
        });
    }

    static void replace(Path target, Content content) throws IOException {
        store(target, content, draft -> {
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            return true;
        });
    }

    /** This may also delete a running server's draft, so a writer whose draft disappears starts again. */
    static void deleteDrafts(Path top) throws IOException {
        Files.walkFileTree(top, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                if (isDraft(file.getFileName().toString())) {
                    Files.deleteIfExists(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                return failure instanceof NoSuchFileException
                        ? FileVisitResult.CONTINUE
                        : super.visitFileFailed(file, failure);
            }
        });
    }

    /** Deletes links themselves, never what they point to. */
    static void deleteTree(Path top) throws IOException {
        Files.walkFileTree(top, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                Files.deleteIfExists(file);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure) throws IOException {
                if (failure != null) {
                    throw failure;
                }
                Files.deleteIfExists(folder);
                return FileVisitResult.CONTINUE;
            }
        });
    }

    private static boolean store(Path target, Content content, Naming naming) throws IOException {
        createFolderOf(target);
        for (int drafts = 1; ; drafts++) {
            Path draft = target.resolveSibling(DRAFT_PREFIX + UUID.randomUUID());
            try {
                write(draft, content);
                if (!naming.name(draft)) {
                    return false;
                }
                break;
            } catch (NoSuchFileException e) {
                if (drafts == MAX_DRAFTS) {
                    throw e;
                }
            } finally {
                Files.deleteIfExists(draft);
            }
        }
        syncFolderOf(target);
        return true;
    }

    private static void createFolderOf(Path path) throws IOException {
        Path folder = path.getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            createFolderOf(folder);
            Files.createDirectories(folder);
            syncFolderOf(folder);
        }
    }

    private static void write(Path draft, Content content) throws IOException {
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
                InputStream bytes = content.open()) {
            long written = bytes.transferTo(Channels.newOutputStream(channel));
            if (written != content.size()) {
                throw new IOException("Expected " + content.size() + " bytes, but got " + written);
            }
            channel.force(false);
        }
    }

    private static void syncFolderOf(Path path) throws IOException {
        try (FileChannel folder = FileChannel.open(Objects.requireNonNull(path.getParent()))) {
            folder.force(true);
        }
    }
}

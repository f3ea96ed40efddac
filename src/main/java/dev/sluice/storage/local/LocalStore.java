package dev.sluice.storage.local;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import dev.sluice.storage.Content;
import dev.sluice.storage.ManagedArea;
import dev.sluice.storage.ObjectStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A folder on local disk. Symbolic links above it are followed, but never one at or below it. */
record LocalStore(Location root) implements ObjectStore {
    private static final int MAX_NAME_BYTES = 255;

    private interface Io<T> {
        T run() throws IOException;
    }

    @Override
    public Optional<Entry> stat(Location file) {
        return io(
                file,
                () -> attributes(file)
                        .filter(BasicFileAttributes::isRegularFile)
                        .map(found -> entry(file, found)));
    }

    @Override
    public InputStream read(Location file, long offset) {
        // Opening anything but a regular file could block for good.
        if (stat(file).isEmpty()) {
            throw missing(file);
        }
        return io(file, () -> {
            try {
                return Channels.newInputStream(FileChannel.open(path(file), StandardOpenOption.READ, NOFOLLOW_LINKS)
                        .position(offset));
            } catch (NoSuchFileException e) {
                throw missing(file);
            }
        });
    }

    @Override
    public boolean putIfAbsent(Location file, Content content) {
        return io(file, () -> attributes(file).isEmpty() && DurableFiles.create(path(file), content));
    }

    @Override
    public void put(Location file, Content content) {
        io(file, () -> {
            attributes(file);
            DurableFiles.replace(path(file), content);
            return true;
        });
    }

    @Override
    public Stream<Entry> list(Location folder, String afterName) {
        return names(folder).stream()
                .filter(name -> name.compareTo(afterName) > 0)
                .sorted()
                .map(folder::child)
                .flatMap(file ->
                        listed(file)
                                .filter(BasicFileAttributes::isRegularFile)
                                .map(found -> entry(file, found))
                                .stream());
    }

    @Override
    public Stream<Entry> walk(Location folder) {
        return names(folder).stream()
                .map(folder::child)
                .flatMap(child -> listed(child).stream().flatMap(found -> {
                    if (found.isDirectory()) {
                        return walk(child);
                    }
                    return found.isRegularFile() ? Stream.of(entry(child, found)) : Stream.empty();
                }));
    }

    @Override
    public Stream<Location> folders(Location folder) {
        return names(folder).stream()
                .map(folder::child)
                .filter(child ->
                        listed(child).filter(BasicFileAttributes::isDirectory).isPresent());
    }

    @Override
    public void createFolder(Location folder) {
        io(folder, () -> attributes(folder).isPresent() ? path(folder) : Files.createDirectories(path(folder)));
    }

    @Override
    public void delete(Location file) {
        io(file, () -> attributes(file).isPresent() && Files.deleteIfExists(path(file)));
    }

    @Override
    public void deleteFolder(Location folder) {
        io(folder, () -> {
            if (attributes(folder).isPresent()) {
                DurableFiles.deleteTree(path(folder));
            }
            return true;
        });
    }

    @Override
    public void deleteDrafts(Location folder) {
        io(folder, () -> {
            if (attributes(folder).isPresent()) {
                DurableFiles.deleteDrafts(path(folder));
            }
            return true;
        });
    }

    @Override
    public void requireUsable(Location location) {
        requireInside(location);
        requireShortNames(location);
        for (Location above : location.parent().lineage()) {
            if (root.contains(above) && stat(above).isPresent()) {
                throw CatalogException.invalid(
                        "The location " + Text.quote(location) + " lies below the file " + Text.quote(above) + ".");
            }
        }
    }

    private List<String> names(Location folder) {
        return io(folder, () -> {
            attributes(folder);
            try (Stream<Path> children = Files.list(path(folder))) {
                return children.map(child -> child.getFileName().toString())
                        .filter(name -> !DurableFiles.isDraft(name))
                        .toList();
            } catch (NoSuchFileException | NotDirectoryException e) {
                return List.of();
            }
        });
    }

    /** Looks at each step from the root down, and refuses a link. Nothing if the location does not exist. */
    private Optional<BasicFileAttributes> attributes(Location location) throws IOException {
        requireInside(location);
        requireShortNames(location);
        Path target = path(location);
        Path top = path(root);
        Path step = top;
        while (true) {
            Optional<BasicFileAttributes> found = ownAttributes(step);
            if (found.isEmpty() && step.equals(top)) {
                requireMounted();
            }
            if (found.isPresent() && found.get().isSymbolicLink()) {
                throw CatalogException.invalid("The location " + Text.quote(location)
                        + " leads through a symbolic link, which Sluice does not follow.");
            }
            if (found.isEmpty() || step.getNameCount() == target.getNameCount()) {
                return found;
            }
            if (!found.get().isDirectory()) {
                return Optional.empty();
            }
            step = step.resolve(target.getName(step.getNameCount()));
        }
    }

    private void requireMounted() throws IOException {
        ManagedArea area = ManagedArea.around(root).orElse(null);
        if (area == null) {
            return;
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(path(area.location()))) {
            if (!entries.iterator().hasNext()) {
                throw area.absent();
            }
        } catch (NoSuchFileException e) {
            throw area.absent();
        }
    }

    /** Checked here because the file system's own error is indistinguishable from a failing disk. */
    private static void requireShortNames(Location location) {
        if (location.key().getBytes(StandardCharsets.UTF_8).length <= MAX_NAME_BYTES) {
            return;
        }
        for (String name : location.key().split("/", -1)) {
            if (name.getBytes(StandardCharsets.UTF_8).length > MAX_NAME_BYTES) {
                throw CatalogException.invalid("A file or folder on disk can have a name of at most " + MAX_NAME_BYTES
                        + " bytes, and " + Text.quote(name) + " is longer.");
            }
        }
    }

    private static Optional<BasicFileAttributes> listed(Location location) {
        return io(location, () -> ownAttributes(path(location)));
    }

    private static Optional<BasicFileAttributes> ownAttributes(Path path) throws IOException {
        try {
            return Optional.of(Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    private static Path path(Location location) {
        return Path.of("/" + location.key());
    }

    private static Entry entry(Location file, BasicFileAttributes attributes) {
        return new Entry(file, attributes.size(), attributes.lastModifiedTime().toMillis());
    }

    private static CatalogException missing(Location file) {
        return ErrorKind.NOT_FOUND.error("There is no file " + Text.quote(file) + ".");
    }

    private static <T> T io(Location location, Io<T> work) {
        try {
            return work.run();
        } catch (InvalidPathException e) {
            throw ErrorKind.UNAVAILABLE.error(
                    "The server's locale cannot spell " + Text.quote(location) + ". Start it with LC_ALL=C.UTF-8.", e);
        } catch (IOException | UncheckedIOException e) {
            throw ErrorKind.UNAVAILABLE.error(
                    "The server could not use " + Text.quote(location) + ". Check the disk and its permissions.", e);
        }
    }
}

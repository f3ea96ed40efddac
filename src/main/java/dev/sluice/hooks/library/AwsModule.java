package dev.sluice.hooks.library;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.hooks.lua.HookContext;
import dev.sluice.hooks.lua.LuaArguments;
import dev.sluice.hooks.lua.LuaFunction;
import dev.sluice.hooks.lua.LuaModule;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.StorageOperation;
import dev.sluice.model.Text;
import dev.sluice.storage.Content;
import dev.sluice.storage.ExportRootAccess;
import dev.sluice.storage.ObjectStore;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** S3 for scripts, below the export roots alone. It uses the server's own access: the keys that lakeFS's client takes are ignored. */
@Singleton
record AwsModule(ExportRootAccess roots) implements LuaModule {
    private static final int MAX_OBJECT_BYTES = 4 << 20;

    @Override
    public List<String> names() {
        return List.of("aws");
    }

    @Override
    public Map<String, LuaFunction> open(HookContext context) {
        Map<String, LuaFunction> client = Map.of(
                "get_object", arguments -> get(context, location(arguments.text(1), arguments.text(2))),
                "list_objects", arguments -> list(context, arguments),
                "put_object",
                        arguments -> change(
                                context, arguments, (store, file) -> store.put(file, Content.of(arguments.bytes(3)))),
                "delete_object", arguments -> change(context, arguments, ObjectStore::delete),
                "delete_recursive", arguments -> change(context, arguments, ObjectStore::deleteFolder));
        return Map.of("s3_client", arguments -> client);
    }

    private Object get(HookContext context, Location file) {
        try (InputStream stored =
                roots.open(context.rights(), file, StorageOperation.READ).read(file)) {
            byte[] bytes = stored.readNBytes(MAX_OBJECT_BYTES + 1);
            if (bytes.length > MAX_OBJECT_BYTES) {
                throw CatalogException.invalid(Text.quote(file) + " is larger than the 4 MiB that a hook may read");
            }
            return LuaFunction.results(bytes, true);
        } catch (CatalogException e) {
            if (e.kind() != ErrorKind.NOT_FOUND) {
                throw e;
            }
            return LuaFunction.results("", false);
        } catch (IOException e) {
            throw ErrorKind.UNAVAILABLE.error("Reading " + Text.quote(file) + " failed.", e);
        }
    }

    private JsonNode list(HookContext context, LuaArguments arguments) {
        String prefix = arguments.text(2, "").replaceFirst("^/", "");
        Location folder = location(arguments.text(1), prefix.substring(0, prefix.lastIndexOf('/') + 1));
        ObjectPage page = new ObjectPage(prefix, arguments.text(3, ""), arguments.text(4, "/"));
        try (Stream<ObjectStore.Entry> files =
                roots.open(context.rights(), folder, StorageOperation.READ).walk(folder)) {
            files.forEach(page::offer);
        }
        return page.reply();
    }

    private @Nullable Object change(
            HookContext context, LuaArguments arguments, BiConsumer<ObjectStore, Location> change) {
        Location location = location(arguments.text(1), arguments.text(2));
        ObjectStore store = roots.open(context.rights(), location, StorageOperation.READ_WRITE);
        if (context.dryRun()) {
            throw CatalogException.invalid("a dry run does not change " + Text.quote(location));
        }
        change.accept(store, location);
        return null;
    }

    private static Location location(String bucket, String key) {
        Location root = Location.parseRoot("s3://" + bucket);
        String path = key.replaceAll("^/|/$", "");
        return path.isEmpty() ? root : root.child(path);
    }
}

package dev.sluice.rest.admin;

import dev.sluice.access.Target.CatalogName;
import dev.sluice.hooks.HookFiles;
import dev.sluice.hooks.file.HookFile;
import dev.sluice.hooks.file.HookFile.Kind;
import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.rest.KebabCase;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A catalog's action files and scripts. A file is the whole body, whatever type the request declares. */
@Path(Routes.SLUICE)
public class HookFilesResource {
    private static final String ACTIONS = Routes.CATALOG + "/actions";
    private static final String SCRIPTS = Routes.CATALOG + "/scripts";
    private static final String SCRIPT = SCRIPTS + "/{path:.+}";

    @KebabCase
    public record FileInfo(String name, String author, long updatedTime) {
        static FileInfo of(HookFile file) {
            return new FileInfo(file.name(), file.author(), file.updatedAt());
        }
    }

    public record ActionList(List<FileInfo> actions) {}

    public record ScriptList(List<FileInfo> scripts) {}

    private final HookFiles files;
    private final CurrentCaller caller;

    HookFilesResource(HookFiles files, CurrentCaller caller) {
        this.files = files;
        this.caller = caller;
    }

    @GET
    @Path(ACTIONS)
    public ActionList actions(@PathParam("catalog") String catalog) {
        return new ActionList(list(catalog, Kind.ACTION));
    }

    @PUT
    @Path(ACTIONS + "/{name}")
    public FileInfo putAction(@PathParam("catalog") String catalog, @PathParam("name") String name, InputStream body)
            throws IOException {
        return FileInfo.of(files.put(caller.get(), new CatalogName(catalog), Kind.ACTION, name, body));
    }

    @GET
    @Path(ACTIONS + "/{name}")
    public Response action(@PathParam("catalog") String catalog, @PathParam("name") String name) {
        return source(catalog, Kind.ACTION, name, "application/yaml");
    }

    @DELETE
    @Path(ACTIONS + "/{name}")
    public void deleteAction(@PathParam("catalog") String catalog, @PathParam("name") String name) {
        files.delete(caller.get(), new CatalogName(catalog), Kind.ACTION, name);
    }

    @GET
    @Path(SCRIPTS)
    public ScriptList scripts(@PathParam("catalog") String catalog) {
        return new ScriptList(list(catalog, Kind.SCRIPT));
    }

    @PUT
    @Path(SCRIPT)
    public FileInfo putScript(@PathParam("catalog") String catalog, @PathParam("path") String path, InputStream body)
            throws IOException {
        return FileInfo.of(files.put(caller.get(), new CatalogName(catalog), Kind.SCRIPT, path, body));
    }

    @GET
    @Path(SCRIPT)
    public Response script(@PathParam("catalog") String catalog, @PathParam("path") String path) {
        return source(catalog, Kind.SCRIPT, path, "text/plain");
    }

    @DELETE
    @Path(SCRIPT)
    public void deleteScript(@PathParam("catalog") String catalog, @PathParam("path") String path) {
        files.delete(caller.get(), new CatalogName(catalog), Kind.SCRIPT, path);
    }

    private List<FileInfo> list(String catalog, Kind kind) {
        return files.list(caller.get(), new CatalogName(catalog), kind).stream()
                .map(FileInfo::of)
                .toList();
    }

    private Response source(String catalog, Kind kind, String name, String type) {
        byte[] source = files.get(caller.get(), new CatalogName(catalog), kind, name)
                .source()
                .getBytes(StandardCharsets.UTF_8);
        return Response.ok(source, type + ";charset=UTF-8")
                .header("X-Content-Type-Options", "nosniff")
                .build();
    }
}

package dev.sluice.http;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Json;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;

/** An error in the format of one of the API dialects. */
public record ErrorReply(int status, Object body) {
    private record DeltaEnvelope(DeltaError error) {}

    private record DeltaError(String type, int code, String message) {}

    private record ClassicEnvelope(
            @JsonProperty("error_code") String errorCode, String message) {}

    private record Wording(int status, String deltaType, String classicCode) {}

    /** Formats an error in the dialect of the API that serves the path. */
    public static ErrorReply of(String path, ErrorKind kind, String message) {
        // On a schema's routes, Delta v1 has one error type for both a missing schema and a missing catalog.
        boolean namesSchema = path.startsWith(Routes.DELTA + "/catalogs/");
        Wording wording = wording(namesSchema && kind == ErrorKind.NO_SUCH_CATALOG ? ErrorKind.NO_SUCH_SCHEMA : kind);
        return switch (Routes.dialectOf(path)) {
            case CLASSIC -> new ErrorReply(wording.status(), new ClassicEnvelope(wording.classicCode(), message));
            case DELTA -> typed(wording.status(), wording.deltaType(), message);
            case ICEBERG -> forIceberg(path, kind, wording, message);
        };
    }

    public static int statusOf(ErrorKind kind) {
        return wording(kind).status();
    }

    /** Iceberg's envelope is Delta v1's, with some types of its own. */
    private static ErrorReply forIceberg(String path, ErrorKind kind, Wording wording, String message) {
        return switch (kind) {
            case NO_SUCH_CATALOG ->
                typed(
                        404,
                        path.contains("/catalogs/") ? "NoSuchNamespaceException" : "NoSuchWarehouseException",
                        message);
            case NO_SUCH_SCHEMA ->
                typed(404, path.contains("/tables/") ? "NoSuchTableException" : "NoSuchNamespaceException", message);
            case INVALID_VALUE -> typed(400, "BadRequestException", message);
            case PERMISSION_DENIED -> typed(403, "ForbiddenException", message);
            case METHOD_NOT_ALLOWED, NOT_IMPLEMENTED -> typed(406, "UnsupportedOperationException", message);
            case UNAVAILABLE -> typed(503, "ServiceUnavailableException", message);
            default -> typed(wording.status(), wording.deltaType(), message);
        };
    }

    private static ErrorReply typed(int status, String type, String message) {
        return new ErrorReply(status, new DeltaEnvelope(new DeltaError(type, status, message)));
    }

    private static Wording wording(ErrorKind kind) {
        return switch (kind) {
            case MALFORMED_REQUEST -> new Wording(400, "BadRequestException", "INVALID_ARGUMENT");
            case INVALID_VALUE -> new Wording(400, "InvalidParameterValueException", "INVALID_ARGUMENT");
            case UNSUPPORTED_TABLE_FORMAT -> new Wording(400, "UnsupportedTableFormatException", "INVALID_ARGUMENT");
            case NOT_EMPTY -> new Wording(400, "BadRequestException", "FAILED_PRECONDITION");
            case UNAUTHENTICATED -> new Wording(401, "NotAuthorizedException", "UNAUTHENTICATED");
            case PERMISSION_DENIED -> new Wording(403, "PermissionDeniedException", "PERMISSION_DENIED");
            case NOT_FOUND -> new Wording(404, "NotFoundException", "NOT_FOUND");
            case NO_SUCH_CATALOG -> new Wording(404, "NoSuchCatalogException", "CATALOG_NOT_FOUND");
            case NO_SUCH_SCHEMA -> new Wording(404, "NoSuchSchemaException", "SCHEMA_NOT_FOUND");
            case NO_SUCH_TABLE -> new Wording(404, "NoSuchTableException", "TABLE_NOT_FOUND");
            case METHOD_NOT_ALLOWED -> new Wording(405, "BadRequestException", "INVALID_ARGUMENT");
            case ALREADY_EXISTS -> new Wording(409, "AlreadyExistsException", "ALREADY_EXISTS");
            case CATALOG_EXISTS -> new Wording(409, "AlreadyExistsException", "CATALOG_ALREADY_EXISTS");
            case SCHEMA_EXISTS -> new Wording(409, "AlreadyExistsException", "SCHEMA_ALREADY_EXISTS");
            case TABLE_EXISTS -> new Wording(409, "AlreadyExistsException", "TABLE_ALREADY_EXISTS");
            case VERSION_CONFLICT -> new Wording(409, "CommitVersionConflictException", "ALREADY_EXISTS");
            case REQUIREMENT_CONFLICT -> new Wording(409, "UpdateRequirementConflictException", "ABORTED");
            case TOO_LARGE -> new Wording(413, "BadRequestException", "INVALID_ARGUMENT");
            case UNSUPPORTED_MEDIA_TYPE -> new Wording(415, "BadRequestException", "INVALID_ARGUMENT");
            case BACKLOG_FULL -> new Wording(429, "ResourceExhaustedException", "RESOURCE_EXHAUSTED");
            case INTERNAL -> new Wording(500, "InternalServerErrorException", "INTERNAL");
            case COMMIT_STATE_UNKNOWN -> new Wording(500, "CommitStateUnknownException", "INTERNAL");
            case NOT_IMPLEMENTED -> new Wording(501, "NotImplementedException", "UNIMPLEMENTED");
            case UNAVAILABLE -> new Wording(503, "InternalServerErrorException", "UNAVAILABLE");
            case COMMIT_UNAVAILABLE -> new Wording(503, "CommitStateUnknownException", "UNAVAILABLE");
        };
    }

    /** For a filter that answers before JAX-RS is reached. */
    public static void send(RoutingContext context, ErrorKind kind, String message) {
        ErrorReply reply = of(context.normalizedPath(), kind, message);
        Optional<String> page = ErrorPage.of(context).map(html -> html.render(context, kind, message));
        context.response()
                .setStatusCode(reply.status())
                .putHeader("Content-Type", page.isPresent() ? ErrorPage.HTML : "application/json")
                .end(page.orElseGet(() -> Json.write(reply.body())));
    }
}

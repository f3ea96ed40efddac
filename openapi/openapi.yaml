---
# What every area shares. The server merges all the files of this folder into one document,
# so a $ref may point at a component of any of them. The build joins them end to end, so each begins with "---".
openapi: 3.1.0
info:
  title: Sluice
  version: 0.2.0
  license:
    name: Apache-2.0
    identifier: Apache-2.0
  description: |
    A Unity Catalog server for Delta tables. It speaks four dialects over one set of catalogs, schemas and tables.

    | Dialect | Root | Field names |
    |---|---|---|
    | Delta v1 | `/api/2.1/unity-catalog/delta/v1` | kebab-case |
    | Classic Unity Catalog | `/api/2.1/unity-catalog` | snake_case |
    | Iceberg REST, read-only | `/api/2.1/unity-catalog/iceberg/v1` | kebab-case |
    | Sluice's own | `/api/sluice/v1` | kebab-case |

    **The examples tell one story, from top to bottom.** It starts by loading `unity.default.sample`, which a first start with the
    embedded database creates. Open *Load a table*, and press *Try it out* and *Execute*. With authentication on, first give
    the administrator's token under *Authorize*. Where an example shows the id `00000000-0000-0000-0000-000000000000`, its
    description says which one to paste. The story creates and deletes things, so try it on a server of your own.
    To browse the catalog, use the [console](/ui).

    Times are milliseconds since the Unix epoch. Requests may carry fields that this document does not name.
    Replies leave out an optional field that has no value.
servers:
  - url: /
# In the order of the story. Within a tag, x-step gives the order, and x-paste names the reply that has the id to paste.
tags:
  - name: Delta tables
    description: Load Delta tables through Delta v1. The story starts here.
  - name: Managed tables
    description: Have the server make a managed table.
  - name: External locations
    description: Places in storage that take grants. They never overlap.
  - name: Delta changes
    description: Stage, create, commit to and rename tables through Delta v1, as an engine does.
  - name: Delta credentials
    description: Short-lived access to the storage under one table or path.
  - name: Catalogs
    description: The top level of names. A catalog holds schemas.
  - name: Schemas
    description: The middle level of names. A schema holds tables.
  - name: Principals
    description: Who may call. A principal is disabled, never deleted, so its name is never reused.
  - name: Tokens
    description: The bearer tokens of principals.
  - name: Permissions
    description: Grants and owners. Grants on a catalog or schema flow down to what is in it.
  - name: Access
    description: Who can use a table, who is in a group, and what a principal has.
  - name: Search
    description: Finds objects in the catalog, and Delta tables in storage.
  - name: History
    description: The versions of a table, and the events of the whole catalog.
  - name: Hooks
    description: |
      A catalog's action files and Lua scripts, and the runs of their hooks. An action runs on events, each `pre-` or `post-` and
      then `commit`, `create-table`, `drop-table` or `rename-table`. A pre hook refuses the request by failing: in Lua with
      `require("hook").fail("why")`, and as a webhook with a status other than 2xx.
  - name: Maintenance
    description: Keeps managed tables compact and clean, which Delta's own engines refuse to do for them.
  - name: Exports
    description: Plain Delta logs, symlink manifests and Iceberg tables over a managed table's own data files, for readers that cannot ask the catalog.
  - name: Iceberg
    description: |
      A read-only Iceberg REST catalog over the managed tables. A warehouse is a catalog, and a namespace a schema. The same routes
      are served under `/api/2.1/unity-catalog/iceberg-rest`. The specification's routes that write answer 406.
  - name: Adoption
    description: |
      Moves Delta tables into and out of the catalog's management, where they lie. Each call adds one commit to the log, moves no
      data file and is safe to repeat. An unknown field or query parameter is refused.
  - name: External logs
    description: An external Delta table takes its metadata from its log, which the server reads in the background.
  - name: Commit metrics
    description: What writers reported about their commits.
  - name: Tables
    description: Tables of every format, as the classic API shows them.
  - name: Classic commits
    description: How Delta before 4.3 and older DuckDB builds commit to a managed table.
  - name: Temporary credentials
    description: Access to storage, as the classic API vends it.
  - name: Storage credentials
    description: Cloud identities that the server acts as, to vend temporary credentials.
  - name: Metastore
    description: The parent of every catalog.
  - name: Databricks SDK
    description: The routes that Databricks' SDKs call, and the open clients do not.
  - name: Delete and restore
    description: Delete the table and the external location of the story. A dropped managed table can be restored for a time.
  - name: Stores
    description: For administrators. Proves that a store's settings and permissions work.
  - name: Tasks
    description: The work that the server still has to do, such as publishing, purging, post hooks and exports.
  - name: Recovery
    description: Brings a database that was restored, or has failed over, level with the tables' published logs.
  - name: Upgrade
    description: For administrators. Features that an older server would misread stay off until the upgrade is declared finished.
security:
  - bearer: []
  - oauth: []
components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: An access token, the first administrator's token or a JWT. Needed only when authentication is switched on.
    oauth:
      type: oauth2
      description: The client id is a principal's name, and the client secret one of its access tokens.
      flows:
        clientCredentials:
          tokenUrl: /api/sluice/v1/oauth/token
          scopes: {}

  parameters:
    catalog:
      name: catalog
      in: path
      required: true
      schema: {type: string}
      example: unity
    schema:
      name: schema
      in: path
      required: true
      schema: {type: string}
      example: default
    table:
      name: table
      in: path
      required: true
      schema: {type: string}
      example: orders
    sampleTable:
      name: table
      in: path
      required: true
      schema: {type: string}
      example: sample
    externalTable:
      name: table
      in: path
      required: true
      schema: {type: string}
      example: returns
    max_results:
      name: max_results
      in: query
      description: The most entries that a page may hold. Absent or 0 lists everything.
      schema: {type: integer, format: int32, minimum: 0}
    page_token:
      name: page_token
      in: query
      description: The `next_page_token` of the page before.
      schema: {type: string}
    force:
      name: force
      in: query
      description: Also delete everything inside. Without it, a parent that is not empty is refused.
      schema: {type: boolean, default: false}

  responses:
    Error:
      description: The request failed. `type` tells programs why, and `message` tells people.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
          example:
            error:
              type: PermissionDeniedException
              code: 403
              message: "'reporting' needs MODIFY on the table 'unity.default.orders'."
    Invalid:
      description: The request is malformed, breaks a rule or passes a limit. Nothing changed.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
          example:
            error:
              type: InvalidParameterValueException
              code: 400
              message: "name is required, and must be a string."
    Missing:
      description: Something that the request names does not exist.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
          example:
            error:
              type: NoSuchTableException
              code: 404
              message: "There is no table 'unity.default.orders'."
    NameTaken:
      description: The name is taken, in this or another letter case.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
          example:
            error:
              type: AlreadyExistsException
              code: 409
              message: "A table named 'orders' already exists in this schema."
    ClassicError:
      description: The request failed. `error_code` tells programs why, and `message` tells people.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ClassicError'}
          example:
            error_code: PERMISSION_DENIED
            message: "'reporting' needs MODIFY on the table 'unity.default.orders'."
    ClassicInvalid:
      description: The request is malformed, breaks a rule or passes a limit. Nothing changed.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ClassicError'}
          example:
            error_code: INVALID_ARGUMENT
            message: "name is required, and must be a string."
    ClassicMissing:
      description: Something that the request names does not exist.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ClassicError'}
          example:
            error_code: TABLE_NOT_FOUND
            message: "There is no table 'unity.default.orders'."
    ClassicNameTaken:
      description: The name is taken, in this or another letter case.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ClassicError'}
          example:
            error_code: TABLE_ALREADY_EXISTS
            message: "A table named 'orders' already exists in this schema."
    MissingCatalog:
      description: Something that the request names does not exist.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
          example: {error: {type: NoSuchCatalogException, code: 404, message: "There is no catalog 'unity'."}}
    MissingSchema:
      description: Something that the request names does not exist.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
          example: {error: {type: NoSuchSchemaException, code: 404, message: "There is no schema 'unity.default'."}}
    MissingObject:
      description: Something that the request names does not exist.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
          example: {error: {type: NotFoundException, code: 404, message: "There is no such object. The message names it."}}
    ObjectNameTaken:
      description: The name is taken.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Error'}
          example: {error: {type: AlreadyExistsException, code: 409, message: "The name is taken. The message says by what."}}
    ClassicMissingCatalog:
      description: Something that the request names does not exist.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ClassicError'}
          example: {error_code: CATALOG_NOT_FOUND, message: "There is no catalog 'analytics'."}
    ClassicMissingSchema:
      description: Something that the request names does not exist.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ClassicError'}
          example: {error_code: SCHEMA_NOT_FOUND, message: "There is no schema 'unity.sales'."}
    ClassicMissingObject:
      description: Something that the request names does not exist.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ClassicError'}
          example: {error_code: NOT_FOUND, message: "There is no such object. The message names it."}
    ClassicCatalogNameTaken:
      description: The name is taken.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ClassicError'}
          example: {error_code: CATALOG_ALREADY_EXISTS, message: "A catalog named 'analytics' already exists."}
    ClassicSchemaNameTaken:
      description: The name is taken.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ClassicError'}
          example: {error_code: SCHEMA_ALREADY_EXISTS, message: "A schema named 'sales' already exists."}
    ClassicObjectNameTaken:
      description: The name is taken.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ClassicError'}
          example: {error_code: ALREADY_EXISTS, message: "The name is taken. The message says by what."}
    ClassicDeleted:
      description: Deleted.
      content:
        application/json:
          schema: {type: object, maxProperties: 0}

  schemas:
    Name:
      type: string
      description: Keeps its letter case and is matched without it. No dot, slash, space or control character.
      minLength: 1
      maxLength: 255
    Id:
      type: string
      format: uuid
    Time:
      type: integer
      format: int64
      description: Milliseconds since the Unix epoch.
    Location:
      type: string
      description: A storage URL or an absolute path. Replies spell it in one way, such as `file:///data/t` or `s3://bucket/t`.
      minLength: 1
    Properties:
      type: object
      additionalProperties: {type: string}
    Strings:
      type: array
      items: {type: string}
    NextPageToken:
      type: string
      description: Present when more entries may follow.

    Error:
      type: object
      description: The error envelope of Delta v1 and of Sluice's own API.
      required: [error]
      properties:
        error:
          type: object
          required: [type, code, message]
          properties:
            type:
              type: string
              enum:
                - BadRequestException
                - InvalidParameterValueException
                - UnsupportedTableFormatException
                - NotAuthorizedException
                - PermissionDeniedException
                - NotFoundException
                - NoSuchCatalogException
                - NoSuchSchemaException
                - NoSuchTableException
                - AlreadyExistsException
                - CommitVersionConflictException
                - UpdateRequirementConflictException
                - ResourceExhaustedException
                - CommitStateUnknownException
                - InternalServerErrorException
                - NotImplementedException
            code: {type: integer, minimum: 400, maximum: 599, description: The HTTP status again.}
            message: {type: string, minLength: 1}
    ClassicError:
      type: object
      description: The error envelope of the classic API.
      required: [error_code, message]
      properties:
        error_code:
          type: string
          enum:
            - INVALID_ARGUMENT
            - FAILED_PRECONDITION
            - UNAUTHENTICATED
            - PERMISSION_DENIED
            - NOT_FOUND
            - CATALOG_NOT_FOUND
            - SCHEMA_NOT_FOUND
            - TABLE_NOT_FOUND
            - ALREADY_EXISTS
            - CATALOG_ALREADY_EXISTS
            - SCHEMA_ALREADY_EXISTS
            - TABLE_ALREADY_EXISTS
            - ABORTED
            - RESOURCE_EXHAUSTED
            - UNIMPLEMENTED
            - UNAVAILABLE
            - INTERNAL
        message: {type: string, minLength: 1}

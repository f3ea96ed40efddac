---
openapi: 3.1.0
paths:
  /api/2.1/unity-catalog/iceberg/v1/config:
    get:
      tags: [Iceberg]
      operationId: getIcebergConfig
      x-step: 1
      summary: Configure an Iceberg client
      parameters:
        - name: warehouse
          in: query
          required: true
          description: A catalog's name.
          schema: {type: string}
          example: unity
      responses:
        '200':
          description: The catalog's prefix, and the routes that are served.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/IcebergConfig'}
        default: {$ref: '#/components/responses/IcebergError'}
  /api/2.1/unity-catalog/iceberg/v1/catalogs/{catalog}/namespaces:
    get:
      tags: [Iceberg]
      operationId: listIcebergNamespaces
      x-step: 2
      summary: List namespaces
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/icebergPageToken'
        - $ref: '#/components/parameters/icebergPageSize'
        - name: parent
          in: query
          description: A namespace. None has any inside it.
          schema: {type: string}
      responses:
        '200':
          description: The schemas that the caller may see.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/IcebergNamespaces'}
        default: {$ref: '#/components/responses/IcebergError'}
  /api/2.1/unity-catalog/iceberg/v1/catalogs/{catalog}/namespaces/{schema}:
    get:
      tags: [Iceberg]
      operationId: loadIcebergNamespace
      x-step: 3
      summary: Load a namespace
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
      responses:
        '200':
          description: The schema's properties and its comment.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/IcebergNamespace'}
        default: {$ref: '#/components/responses/IcebergError'}
    head:
      tags: [Iceberg]
      operationId: icebergNamespaceExists
      x-step: 4
      summary: Check that a namespace exists
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
      responses:
        '204':
          description: It exists.
        default: {$ref: '#/components/responses/IcebergError'}
  /api/2.1/unity-catalog/iceberg/v1/catalogs/{catalog}/namespaces/{schema}/tables:
    get:
      tags: [Iceberg]
      operationId: listIcebergTables
      x-step: 5
      summary: List tables
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/icebergPageToken'
        - $ref: '#/components/parameters/icebergPageSize'
      responses:
        '200':
          description: The managed and the UniForm tables that the caller may see. Listing converts none.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/IcebergTables'}
        default: {$ref: '#/components/responses/IcebergError'}
  /api/2.1/unity-catalog/iceberg/v1/catalogs/{catalog}/namespaces/{schema}/tables/{table}:
    get:
      tags: [Iceberg]
      operationId: loadIcebergTable
      x-step: 6
      summary: Load a table as Iceberg
      description: |
        Takes the right to read the table's data. The first load starts the table's conversion. The metadata has every commit that
        was acknowledged before the request. If the conversion takes longer than the server waits, the reply is 503 with
        `Retry-After`. A table that a reader would misread gets a 400 with the reason and the remedy.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
        - name: snapshots
          in: query
          description: '`refs` leaves out all but the current snapshot.'
          schema: {type: string, enum: [all, refs], default: all}
        - name: If-None-Match
          in: header
          description: The ETag of an earlier reply.
          schema: {type: string}
      responses:
        '200':
          description: The metadata, and on S3 a read credential.
          headers:
            ETag:
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/IcebergLoad'}
        '304':
          description: The client has this reply already.
        default: {$ref: '#/components/responses/IcebergError'}
    head:
      tags: [Iceberg]
      operationId: icebergTableExists
      x-step: 7
      summary: Check that a table exists
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
      responses:
        '204':
          description: It exists, and is managed or has UniForm.
        default: {$ref: '#/components/responses/IcebergError'}
  /api/2.1/unity-catalog/iceberg/v1/catalogs/{catalog}/namespaces/{schema}/tables/{table}/credentials:
    get:
      tags: [Iceberg]
      operationId: getIcebergCredentials
      x-step: 8
      summary: Renew a table's read credential
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
      responses:
        '200':
          description: One credential on S3, and none on local disk.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/IcebergCredentials'}
        default: {$ref: '#/components/responses/IcebergError'}
  /api/2.1/unity-catalog/iceberg/v1/catalogs/{catalog}/namespaces/{schema}/tables/{table}/metrics:
    post:
      tags: [Iceberg]
      operationId: reportIcebergMetrics
      x-step: 9
      summary: Report a scan
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object}
            example: {report-type: scan-report, table-name: default.orders}
      responses:
        '204':
          description: Accepted. The report is not kept.
        default: {$ref: '#/components/responses/IcebergError'}
  /api/2.1/unity-catalog/iceberg/v1/oauth/tokens:
    post:
      tags: [Iceberg]
      operationId: getIcebergToken
      summary: Get a short-lived token by OAuth
      description: |
        The client id is a principal's name, and the client secret is one of its access tokens. Send them by HTTP Basic or in the
        form. A token exchange needs them too, and renews that principal's token.
        Not a step of the story: it needs a principal's access token.
      security: []
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required: [grant_type]
              properties:
                grant_type: {type: string, enum: [client_credentials, 'urn:ietf:params:oauth:grant-type:token-exchange']}
                client_id: {type: string}
                client_secret: {type: string, format: password}
                scope: {type: string, description: Ignored. The token has the principal's rights.}
      responses:
        '200':
          description: A bearer token that every server of this catalog accepts.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/IcebergToken'}
        '400': {$ref: '#/components/responses/OAuthError'}
        '401': {$ref: '#/components/responses/OAuthError'}
        default: {$ref: '#/components/responses/IcebergError'}
components:
  parameters:
    icebergPageToken:
      name: pageToken
      in: query
      description: Empty for the first page, and then the `next-page-token` of the page before. Without it, everything is listed.
      schema: {type: string}
    icebergPageSize:
      name: pageSize
      in: query
      description: The most entries that a page may hold.
      schema: {type: integer, format: int32, minimum: 0}
  responses:
    IcebergError:
      description: The request failed. A 503 has `Retry-After`.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/IcebergError'}
          example:
            error:
              type: ForbiddenException
              code: 403
              message: "'reporting' needs SELECT on the table 'unity.default.orders'."
  schemas:
    IcebergConfig:
      type: object
      required: [defaults, overrides, endpoints]
      properties:
        defaults: {$ref: '#/components/schemas/Properties'}
        overrides: {$ref: '#/components/schemas/Properties'}
        endpoints: {$ref: '#/components/schemas/Strings'}
    IcebergNamespaces:
      type: object
      required: [namespaces]
      properties:
        namespaces:
          type: array
          items: {$ref: '#/components/schemas/Strings'}
        next-page-token: {$ref: '#/components/schemas/NextPageToken'}
    IcebergNamespace:
      type: object
      required: [namespace, properties]
      properties:
        namespace: {$ref: '#/components/schemas/Strings'}
        properties: {$ref: '#/components/schemas/Properties'}
    IcebergTables:
      type: object
      required: [identifiers]
      properties:
        identifiers:
          type: array
          items:
            type: object
            required: [namespace, name]
            properties:
              namespace: {$ref: '#/components/schemas/Strings'}
              name: {type: string}
        next-page-token: {$ref: '#/components/schemas/NextPageToken'}
    IcebergLoad:
      type: object
      required: [metadata-location, metadata, config, storage-credentials]
      properties:
        metadata-location: {type: string}
        metadata: {type: object, description: "Table metadata, as Iceberg's table specification defines it."}
        config: {$ref: '#/components/schemas/Properties'}
        storage-credentials: {$ref: '#/components/schemas/IcebergCredentialList'}
    IcebergCredentials:
      type: object
      required: [storage-credentials]
      properties:
        storage-credentials: {$ref: '#/components/schemas/IcebergCredentialList'}
    IcebergCredentialList:
      type: array
      items:
        type: object
        required: [prefix, config]
        properties:
          prefix: {type: string}
          config: {$ref: '#/components/schemas/Properties'}
    IcebergToken:
      type: object
      required: [access_token, token_type, expires_in, issued_token_type]
      properties:
        access_token: {type: string}
        token_type: {type: string, enum: [bearer]}
        expires_in: {type: integer, description: Seconds.}
        issued_token_type: {type: string}
    IcebergError:
      type: object
      description: The error envelope of the Iceberg REST catalog.
      required: [error]
      properties:
        error:
          type: object
          required: [type, code, message]
          properties:
            type: {type: string}
            code: {type: integer, minimum: 400, maximum: 599, description: The HTTP status again.}
            message: {type: string, minLength: 1}

---
openapi: 3.1.0
paths:
  /api/2.1/unity-catalog/schemas:
    post:
      tags: [Schemas]
      operationId: createSchema
      x-step: 1
      summary: Create a schema
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CreateSchema'}
            example: {catalog_name: unity, name: sales, comment: Orders and returns}
      responses:
        '200':
          description: The new schema.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Schema'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissingCatalog'}
        '409': {$ref: '#/components/responses/ClassicSchemaNameTaken'}
        default: {$ref: '#/components/responses/ClassicError'}
    get:
      tags: [Schemas]
      operationId: listSchemas
      x-step: 2
      summary: List a catalog's schemas
      parameters:
        - name: catalog_name
          in: query
          required: true
          schema: {type: string}
          example: unity
        - $ref: '#/components/parameters/max_results'
        - $ref: '#/components/parameters/page_token'
      responses:
        '200':
          description: Schemas in the order of their names.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SchemaPage'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissingCatalog'}
        default: {$ref: '#/components/responses/ClassicError'}

  /api/2.1/unity-catalog/schemas/{full_name}:
    get:
      tags: [Schemas]
      operationId: getSchema
      x-step: 3
      summary: Get a schema
      parameters:
        - name: full_name
          in: path
          required: true
          description: Catalog and schema, joined by a dot.
          schema: {type: string}
          example: unity.sales
      responses:
        '200':
          description: The schema.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Schema'}
        '404': {$ref: '#/components/responses/ClassicMissingSchema'}
        default: {$ref: '#/components/responses/ClassicError'}
    patch:
      tags: [Schemas]
      operationId: updateSchema
      x-step: 4
      summary: Change or rename a schema
      parameters:
        - name: full_name
          in: path
          required: true
          description: Catalog and schema, joined by a dot.
          schema: {type: string}
          example: unity.sales
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/UpdateNamespace'}
            example: {properties: {team: sales}}
      responses:
        '200':
          description: The schema as it now is.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Schema'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissingSchema'}
        '409': {$ref: '#/components/responses/ClassicSchemaNameTaken'}
        default: {$ref: '#/components/responses/ClassicError'}
    delete:
      tags: [Schemas]
      operationId: deleteSchema
      x-step: 5
      summary: Delete a schema
      parameters:
        - name: full_name
          in: path
          required: true
          description: Catalog and schema, joined by a dot.
          schema: {type: string}
          example: unity.sales
        - $ref: '#/components/parameters/force'
      responses:
        '200': {$ref: '#/components/responses/ClassicDeleted'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissingSchema'}
        default: {$ref: '#/components/responses/ClassicError'}

components:
  schemas:
    CreateSchema:
      type: object
      required: [catalog_name, name]
      properties:
        catalog_name: {type: string}
        name: {$ref: '#/components/schemas/Name'}
        comment: {type: string}
        properties: {$ref: '#/components/schemas/Properties'}
        storage_root: {$ref: '#/components/schemas/StorageRoot'}
    Schema:
      type: object
      required: [schema_id, catalog_name, name, full_name, properties, created_at]
      properties:
        schema_id: {$ref: '#/components/schemas/Id'}
        catalog_name: {$ref: '#/components/schemas/Name'}
        name: {$ref: '#/components/schemas/Name'}
        full_name: {type: string}
        comment: {type: string}
        properties: {$ref: '#/components/schemas/Properties'}
        storage_root: {$ref: '#/components/schemas/StorageRoot'}
        storage_location: {$ref: '#/components/schemas/Location'}
        owner: {type: string}
        created_at: {$ref: '#/components/schemas/Time'}
        created_by: {type: string}
        updated_at: {$ref: '#/components/schemas/Time'}
        updated_by: {type: string}
        warnings: {$ref: '#/components/schemas/GranteeWarnings'}
    SchemaPage:
      type: object
      required: [schemas]
      properties:
        schemas:
          type: array
          items: {$ref: '#/components/schemas/Schema'}
        next_page_token: {$ref: '#/components/schemas/NextPageToken'}

---
openapi: 3.1.0
paths:
  /api/sluice/v1/catalogs/{catalog}/schemas/{schema}/tables:
    post:
      tags: [Managed tables]
      operationId: createManagedTable
      x-step: 1
      summary: Create an empty managed table
      description: |
        The server stages the table and writes version 0, so the caller needs no access to storage. The table gets the features
        that its schema's profile requires, and those that its columns and properties need. Unknown fields are refused.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, columns]
              additionalProperties: false
              properties:
                name: {$ref: '#/components/schemas/Name'}
                columns: {$ref: '#/components/schemas/StructType'}
                partition-columns: {$ref: '#/components/schemas/Strings'}
                comment: {type: string}
                properties: {$ref: '#/components/schemas/Properties'}
            example:
              name: orders
              comment: One row for each order
              columns:
                type: struct
                fields:
                  - {name: id, type: long, nullable: false, metadata: {comment: The order number}}
                  - {name: total, type: 'decimal(12,2)', nullable: true, metadata: {comment: In euros}}
                  - {name: day, type: date, nullable: true, metadata: {comment: When it was placed}}
              partition-columns: [day]
      responses:
        '200':
          description: The table exists, at version 0.
          content:
            application/json:
              schema:
                type: object
                required: [table-id, catalog, schema, name, location]
                properties:
                  table-id: {$ref: '#/components/schemas/Id'}
                  catalog: {type: string}
                  schema: {type: string}
                  name: {type: string}
                  location: {$ref: '#/components/schemas/Location'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingSchema'}
        '409': {$ref: '#/components/responses/NameTaken'}
        default: {$ref: '#/components/responses/Error'}

openapi: 3.1.0
tags:
  - name: Permissions
    description: Grants and owners. Grants on a catalog or schema flow down to what is in it.
paths:
  /api/2.1/unity-catalog/permissions/{securable_type}/{full_name}:
    parameters:
      - name: securable_type
        in: path
        required: true
        schema: {type: string, enum: [metastore, catalog, schema, table, external_location, credential]}
        example: catalog
      - name: full_name
        in: path
        required: true
        description: The object's dotted name. Any name stands for the one metastore.
        schema: {type: string}
        example: unity
    get:
      tags: [Permissions]
      operationId: getPermissions
      summary: Read the grants on an object
      parameters:
        - name: principal
          in: query
          description: Only the grants to this principal or group. Callers who may not change the grants may still read their own.
          schema: {type: string}
      responses:
        '200': {$ref: '#/components/responses/Permissions'}
        '404': {$ref: '#/components/responses/ClassicMissing'}
        default: {$ref: '#/components/responses/ClassicError'}
    patch:
      tags: [Permissions]
      operationId: updatePermissions
      summary: Grant, revoke, or transfer ownership
      description: The changes apply in order, all or none. A name that no principal has stands for a group.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                changes:
                  type: array
                  description: Required unless `owner` is given.
                  items:
                    type: object
                    required: [principal]
                    properties:
                      principal: {$ref: '#/components/schemas/Grantee'}
                      add: {$ref: '#/components/schemas/Privileges'}
                      remove: {$ref: '#/components/schemas/Privileges'}
                owner: {$ref: '#/components/schemas/Grantee'}
            example:
              changes:
                - {principal: analysts, add: [USE CATALOG, USE SCHEMA, SELECT], remove: []}
      responses:
        '200': {$ref: '#/components/responses/Permissions'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissing'}
        default: {$ref: '#/components/responses/ClassicError'}
components:
  responses:
    Permissions:
      description: The owner, and the grants on the object itself.
      content:
        application/json:
          schema:
            type: object
            required: [owner, privilege_assignments]
            properties:
              owner: {$ref: '#/components/schemas/Grantee'}
              privilege_assignments:
                type: array
                items:
                  type: object
                  required: [principal, privileges]
                  properties:
                    principal: {$ref: '#/components/schemas/Grantee'}
                    privileges: {$ref: '#/components/schemas/Privileges'}
  schemas:
    Privileges:
      type: array
      items:
        type: string
        enum:
          - CREATE CATALOG
          - USE CATALOG
          - CREATE SCHEMA
          - USE SCHEMA
          - CREATE TABLE
          - SELECT
          - MODIFY
          - MANAGE
          - CREATE STORAGE CREDENTIAL
          - CREATE EXTERNAL LOCATION
          - CREATE EXTERNAL TABLE
          - CREATE MANAGED STORAGE
          - READ FILES
          - WRITE FILES

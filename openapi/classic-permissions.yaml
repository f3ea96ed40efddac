---
openapi: 3.1.0
paths:
  /api/2.1/unity-catalog/permissions/{securable_type}/{full_name}:
    get:
      tags: [Permissions]
      operationId: getPermissions
      x-step: 2
      summary: Read the grants on an object
      parameters:
        - $ref: '#/components/parameters/securableType'
        - $ref: '#/components/parameters/securableName'
        - name: principal
          in: query
          description: Only the grants to this principal or group. Callers who may not change the grants may still read their own.
          schema: {type: string}
      responses:
        '200': {$ref: '#/components/responses/Permissions'}
        '404': {$ref: '#/components/responses/ClassicMissingCatalog'}
        default: {$ref: '#/components/responses/ClassicError'}
    patch:
      tags: [Permissions]
      operationId: updatePermissions
      x-step: 1
      summary: Grant, revoke, or transfer ownership
      description: |
        The changes apply in order, all or none. A name that no principal has stands for a group. `ALL PRIVILEGES` grants each
        privilege that the object takes, except `MANAGE` and `AUDIT`, and revokes every one.
      parameters:
        - $ref: '#/components/parameters/securableType'
        - $ref: '#/components/parameters/securableName'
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
        '404': {$ref: '#/components/responses/ClassicMissingCatalog'}
        default: {$ref: '#/components/responses/ClassicError'}
  /api/2.1/unity-catalog/effective-permissions/{securable_type}/{full_name}:
    get:
      tags: [Permissions]
      operationId: getEffectivePermissions
      x-step: 3
      summary: Read the privileges that apply to an object, with the inherited ones and the owners'
      parameters:
        - $ref: '#/components/parameters/securableType'
        - $ref: '#/components/parameters/securableName'
        - name: principal
          in: query
          description: Only those of this principal and its groups, or of this group. Any caller may ask for their own.
          schema: {type: string}
        - $ref: '#/components/parameters/max_results'
        - $ref: '#/components/parameters/page_token'
      responses:
        '200':
          description: The privileges of each grantee, by name.
          content:
            application/json:
              schema:
                type: object
                required: [owner, privilege_assignments]
                properties:
                  owner: {$ref: '#/components/schemas/Grantee'}
                  warnings: {$ref: '#/components/schemas/GranteeWarnings'}
                  next_page_token: {$ref: '#/components/schemas/NextPageToken'}
                  privilege_assignments:
                    type: array
                    items:
                      type: object
                      required: [principal, privileges]
                      properties:
                        principal: {$ref: '#/components/schemas/Grantee'}
                        privileges:
                          type: array
                          items:
                            type: object
                            required: [privilege, ownership]
                            properties:
                              privilege: {$ref: '#/components/schemas/Privilege'}
                              inherited_from_type: {type: string, enum: [CATALOG, SCHEMA]}
                              inherited_from_name: {type: string}
                              ownership: {type: boolean, description: 'Whether it comes from owning that object, and not from a grant.'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissingCatalog'}
        default: {$ref: '#/components/responses/ClassicError'}
components:
  parameters:
    securableType:
      name: securable_type
      in: path
      required: true
      schema: {type: string, enum: [metastore, catalog, schema, table, external_location, credential]}
      example: catalog
    securableName:
      name: full_name
      in: path
      required: true
      description: The object's dotted name. Any name stands for the one metastore.
      schema: {type: string}
      example: unity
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
              warnings: {$ref: '#/components/schemas/GranteeWarnings'}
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
      items: {$ref: '#/components/schemas/Privilege'}
    Privilege:
      type: string
      description: A request may have underscores for the spaces. A reply has them if the `User-Agent` is that of a Databricks SDK.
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
        - AUDIT
        - ALL PRIVILEGES
    GranteeWarnings:
      type: array
      description: Present if the request names someone who is disabled, whom nobody here knows, or who also needs a `USE` privilege. It has succeeded all the same.
      items: {type: string}

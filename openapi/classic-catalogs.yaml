---
openapi: 3.1.0
paths:
  /api/2.1/unity-catalog/catalogs:
    post:
      tags: [Catalogs]
      operationId: createCatalog
      x-step: 1
      summary: Create a catalog
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CreateCatalog'}
            example: {name: analytics, comment: Tables for reporting}
      responses:
        '200':
          description: The new catalog.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Catalog'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '409': {$ref: '#/components/responses/ClassicCatalogNameTaken'}
        default: {$ref: '#/components/responses/ClassicError'}
    get:
      tags: [Catalogs]
      operationId: listCatalogs
      x-step: 2
      summary: List catalogs
      parameters:
        - $ref: '#/components/parameters/max_results'
        - $ref: '#/components/parameters/page_token'
      responses:
        '200':
          description: Catalogs in the order of their names.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/CatalogPage'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        default: {$ref: '#/components/responses/ClassicError'}

  /api/2.1/unity-catalog/catalogs/{name}:
    get:
      tags: [Catalogs]
      operationId: getCatalog
      x-step: 3
      summary: Get a catalog
      parameters:
        - name: name
          in: path
          required: true
          schema: {type: string}
          example: analytics
      responses:
        '200':
          description: The catalog.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Catalog'}
        '404': {$ref: '#/components/responses/ClassicMissingCatalog'}
        default: {$ref: '#/components/responses/ClassicError'}
    patch:
      tags: [Catalogs]
      operationId: updateCatalog
      x-step: 4
      summary: Change or rename a catalog
      parameters:
        - name: name
          in: path
          required: true
          schema: {type: string}
          example: analytics
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/UpdateNamespace'}
            example: {comment: Tables for dashboards}
      responses:
        '200':
          description: The catalog as it now is.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Catalog'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissingCatalog'}
        '409': {$ref: '#/components/responses/ClassicCatalogNameTaken'}
        default: {$ref: '#/components/responses/ClassicError'}
    delete:
      tags: [Catalogs]
      operationId: deleteCatalog
      x-step: 5
      summary: Delete a catalog
      parameters:
        - name: name
          in: path
          required: true
          schema: {type: string}
          example: analytics
        - $ref: '#/components/parameters/force'
      responses:
        '200': {$ref: '#/components/responses/ClassicDeleted'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissingCatalog'}
        default: {$ref: '#/components/responses/ClassicError'}

components:
  schemas:
    CreateCatalog:
      type: object
      required: [name]
      properties:
        name: {$ref: '#/components/schemas/Name'}
        comment: {type: string}
        properties: {$ref: '#/components/schemas/Properties'}
        storage_root: {$ref: '#/components/schemas/StorageRoot'}
    UpdateNamespace:
      type: object
      description: A field that is left out keeps its value. `properties` replaces all the properties, unless it is empty.
      properties:
        new_name: {$ref: '#/components/schemas/Name'}
        owner: {$ref: '#/components/schemas/Grantee'}
        comment: {type: string}
        properties: {$ref: '#/components/schemas/Properties'}
    Catalog:
      type: object
      required: [id, name, properties, created_at]
      properties:
        id: {$ref: '#/components/schemas/Id'}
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
    CatalogPage:
      type: object
      required: [catalogs]
      properties:
        catalogs:
          type: array
          items: {$ref: '#/components/schemas/Catalog'}
        next_page_token: {$ref: '#/components/schemas/NextPageToken'}
    StorageRoot:
      type: string
      description: Where new managed tables go. A schema's root wins over its catalog's, and that over the server's.

---
openapi: 3.1.0
paths:
  /api/sluice/v1/upgrade:
    get:
      tags: [Upgrade]
      operationId: getUpgrade
      x-step: 1
      summary: See whether the upgrade to this release is finished
      responses:
        '200': {$ref: '#/components/responses/Upgrade'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/upgrade/finish:
    post:
      tags: [Upgrade]
      operationId: finishUpgrade
      summary: Declare that no server of an earlier release is running
      description: |
        Cannot be undone, and is safe to repeat. A database that this release created needs no declaration.
        Not a step of the story: it needs every replica to run this release, and cannot be undone.
      responses:
        '200': {$ref: '#/components/responses/Upgrade'}
        default: {$ref: '#/components/responses/Error'}

components:
  responses:
    Upgrade:
      description: The state of the upgrade.
      content:
        application/json:
          schema:
            type: object
            required: [finished]
            properties:
              finished: {type: boolean}

openapi: 3.1.0
info:
  title: Lockstep
  version: 1.0.0
  description: >
    The REST API of report-service, which serves this file at /api/openapi.yaml. A request's body is JSON, or YAML
    except for the two kinds of event. The system tests validate real answers against this file.
security: [{token: []}, {}]

paths:
  /api/verdicts:
    get:
      summary: Verdicts, newest first.
      security: []
      parameters:
        - {name: check, in: query, schema: {type: string}}
        - {name: slice, in: query, schema: {type: string}}
        - {name: status, in: query, schema: {$ref: 'asyncapi.yaml#/components/schemas/status'}}
        - {name: latest, in: query, description: Only the latest of each check and slice., schema: {type: boolean}}
        - $ref: '#/components/parameters/before'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: A page., content: {application/json: {schema: {type: array, items: {$ref: 'asyncapi.yaml#/components/schemas/verdict'}}}}}
        default: {$ref: '#/components/responses/refused'}
  /api/verdicts/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      summary: One verdict.
      security: []
      responses:
        '200': {description: As on the topic., content: {application/json: {schema: {$ref: 'asyncapi.yaml#/components/schemas/verdict'}}}}
        default: {$ref: '#/components/responses/refused'}

  /api/checks:
    get:
      summary: The calendars, tiers, checks and profiles in force.
      responses:
        '200': {$ref: '#/components/responses/yaml'}
        default: {$ref: '#/components/responses/refused'}
    put:
      summary: Put such a text in force. No variable in it is resolved.
      parameters:
        - {name: dryRun, in: query, description: Only compare it., schema: {type: boolean}}
        - {name: remove, in: query, description: Let it end checks., schema: {type: boolean}}
      requestBody: {required: true, content: {application/yaml: {schema: {type: string}}}}
      responses:
        '200': {description: What changes., content: {application/json: {schema: {$ref: '#/components/schemas/revision'}}}}
        default: {$ref: '#/components/responses/refused'}
  /api/init:
    post:
      summary: The checks in force, with one more for each pair of tables that has none. It changes nothing, and may take up to ten minutes.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [source, target]
              properties:
                source: {type: string, description: A platform that a collector serves.}
                target: {type: string}
                tables: {type: array, items: {type: string}, examples: [['sales.*=ods.s_*']]}
                findKeys: {type: boolean}
                count: {type: boolean}
                trial: {type: boolean}
      responses:
        '200': {$ref: '#/components/responses/yaml'}
        default: {$ref: '#/components/responses/refused'}

  /api/batches:
    post:
      summary: Announce a batch.
      requestBody: {required: true, content: {application/json: {schema: {$ref: 'asyncapi.yaml#/components/schemas/batch'}}}}
      responses:
        '202': {$ref: '#/components/responses/announced'}
        default: {$ref: '#/components/responses/refused'}
  /api/v1/lineage:
    post:
      summary: Take an OpenLineage run event.
      requestBody: {required: true, content: {application/json: {schema: {type: object, required: [eventTime]}}}}
      responses:
        '202': {$ref: '#/components/responses/announced'}
        default: {$ref: '#/components/responses/refused'}

  /api/runs:
    get:
      summary: Up to 1,000 runs that have no verdict yet.
      responses:
        '200': {$ref: '#/components/responses/runs'}
        default: {$ref: '#/components/responses/refused'}
    post:
      summary: Run one check now, or a list of them.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: '#/components/schemas/runRequest'
                - {type: array, maxItems: 10000, items: {$ref: '#/components/schemas/runRequest'}}
      responses:
        '200': {$ref: '#/components/responses/runs'}
        default: {$ref: '#/components/responses/refused'}
  /api/runs/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      summary: A run's progress.
      responses:
        '200': {$ref: '#/components/responses/run'}
        default: {$ref: '#/components/responses/refused'}
    delete:
      summary: Cancel it, unless it has ended.
      responses:
        '200': {$ref: '#/components/responses/run'}
        default: {$ref: '#/components/responses/refused'}
  /api/reruns:
    post:
      summary: Repeat the runs whose latest verdicts match.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [status]
              properties:
                status: {type: array, items: {$ref: 'asyncapi.yaml#/components/schemas/status'}}
                since: {type: string, format: date, description: 'The first day on which they were judged, in UTC.'}
                until: {type: string, format: date}
                check: {type: string}
                dryRun: {type: boolean}
      responses:
        '200':
          description: The runs; in a dry run, the requests for them.
          content: {application/json: {schema: {type: array, items: {anyOf: [{$ref: '#/components/schemas/run'}, {$ref: '#/components/schemas/runRequest'}]}}}}
        default: {$ref: '#/components/responses/refused'}

  /api/platforms:
    get:
      summary: Each platform that a collector has served, with its load.
      responses:
        '200': {description: By name., content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/platform'}}}}}
        default: {$ref: '#/components/responses/refused'}
  /api/platforms/{id}/pause:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      summary: Cancel its queries, and hold its tasks and deadlines.
      responses:
        '200': {$ref: '#/components/responses/platform'}
        default: {$ref: '#/components/responses/refused'}
  /api/platforms/{id}/resume:
    parameters: [{$ref: '#/components/parameters/id'}]
    post:
      summary: Let its tasks run again.
      responses:
        '200': {$ref: '#/components/responses/platform'}
        default: {$ref: '#/components/responses/refused'}

  /api/profiles:
    get:
      summary: Profiles, newest first.
      security: []
      parameters:
        - {name: name, in: query, schema: {type: string}}
        - {name: platform, in: query, schema: {type: string}}
        - {name: table, in: query, schema: {type: string}}
        - $ref: '#/components/parameters/before'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: A page., content: {application/json: {schema: {type: array, items: {$ref: 'asyncapi.yaml#/components/schemas/profile'}}}}}
        default: {$ref: '#/components/responses/refused'}
    post:
      summary: Take a profile, of the config's by its name, or as the body states it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - {type: object, required: [name], properties: {name: {type: string}}}
                - type: object
                  required: [platform, table]
                  properties:
                    platform: {type: string}
                    table: {type: string}
                    where: {type: string}
                    mask: {type: array, items: {type: string}}
                    expect: {type: object, description: As in the config.}
      responses:
        '200':
          description: The id under which it will appear.
          content: {application/json: {schema: {type: object, required: [id], properties: {id: {type: string}}}}}
        default: {$ref: '#/components/responses/refused'}
  /api/profiles/{id}:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      summary: One profile; 404 until it has been taken.
      security: []
      responses:
        '200': {description: As on the topic., content: {application/json: {schema: {$ref: 'asyncapi.yaml#/components/schemas/profile'}}}}
        default: {$ref: '#/components/responses/refused'}
  /api/profiles/{id}/expectations:
    parameters: [{$ref: '#/components/parameters/id'}]
    get:
      summary: Expectations that it meets.
      security: []
      responses:
        '200': {$ref: '#/components/responses/yaml'}
        default: {$ref: '#/components/responses/refused'}

components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: "The config's api_token. If it has none, only local programs are let in."}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}}
    before: {name: before, in: query, description: The last id of the page before., schema: {type: string}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
  responses:
    refused:
      description: 400 for a wrong call, 403 for a caller who is not let in, 404 for no such verdict or profile, and 503 while a service is away.
      content: {application/json: {schema: {type: object, required: [error], properties: {error: {type: string}}}}}
    yaml: {description: As in the config., content: {application/yaml: {schema: {type: string}}}}
    announced:
      description: The batch events that are now on the topic.
      content: {application/json: {schema: {type: array, items: {$ref: 'asyncapi.yaml#/components/schemas/batch'}}}}
    run: {description: The run., content: {application/json: {schema: {$ref: '#/components/schemas/run'}}}}
    runs: {description: The runs., content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/run'}}}}}
    platform: {description: The platform., content: {application/json: {schema: {$ref: '#/components/schemas/platform'}}}}
  schemas:
    revision:
      type: object
      additionalProperties: false
      required: [changes, applied]
      properties:
        applied: {type: boolean}
        changes:
          type: array
          items:
            type: object
            additionalProperties: false
            properties:
              kind: {enum: [added, changed, removed]}
              section: {enum: [calendars, tiers, checks, profiles]}
              name: {type: string}
              before: {type: array, description: The settings that differ., items: {type: string}}
              after: {type: array, items: {type: string}}
    runRequest:
      type: object
      additionalProperties: false
      required: [check]
      properties:
        check: {type: string}
        slices: {type: array, items: {type: string}, examples: [['2027-01-01..2027-01-31']]}
        full: {type: boolean}
    state: {enum: [waiting, queued, deferred, paused, running, judging, done, refused]}
    run:
      type: object
      additionalProperties: false
      required: [id, check, slice, trigger, state, tasks, dueAt, verdictId, refusal]
      properties:
        id: {type: string, description: The same for each requested run of one check and slice.}
        check: {type: string}
        slice: {type: [string, 'null']}
        trigger: {$ref: 'asyncapi.yaml#/components/schemas/trigger'}
        state: {$ref: '#/components/schemas/state'}
        tasks: {type: array, items: {$ref: '#/components/schemas/task'}}
        dueAt: {type: [string, 'null'], format: date-time}
        verdictId: {type: [string, 'null'], description: Set when it is done.}
        refusal: {type: [string, 'null']}
    task:
      type: object
      additionalProperties: false
      required: [check, platform, work, priority, state, rows, deferred, notBefore]
      properties:
        check: {type: string}
        platform: {type: string}
        work: {type: string, examples: [describe, measure, examine]}
        priority: {type: integer}
        state: {$ref: '#/components/schemas/state'}
        rows: {type: integer, description: 'Read so far, as of the last two seconds. A side that hashes in SQL says so at its end.'}
        deferred: {type: [string, 'null'], description: Why.}
        notBefore: {type: string, format: date-time}
    platform:
      type: object
      additionalProperties: false
      required: [platform, paused, concurrency, queued, deferred, spentMillis, budgetMillis, tasks]
      properties:
        platform: {type: string}
        paused: {type: boolean}
        concurrency: {type: integer}
        queued: {type: integer}
        deferred: {type: integer}
        spentMillis: {type: [integer, 'null'], description: Today; null with no daily budget.}
        budgetMillis: {type: [integer, 'null']}
        tasks: {type: array, description: 'Up to 1,000 that run or are deferred.', items: {$ref: '#/components/schemas/task'}}

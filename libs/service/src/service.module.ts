import { type DynamicModule, Module } from '@nestjs/common';
import { Schema } from '#projection';
import { Duty, SERVICE, type ServiceDefinition } from './definition.js';
import { Follower } from './follower.js';
import { owedTables } from './owed-rows.js';
import { Projects } from './projects.js';
import { Runtime } from './runtime.js';
import { Sites } from './sites.js';
import { Worker } from './worker.js';

/** The root module of a service's Nest application. */
@Module({})
export class ServiceModule {
  static of(service: ServiceDefinition, runtime: Runtime): DynamicModule {
    const tables = [service.readModel ?? [], service.duty ? owedTables : []].flat();
    return {
      module: ServiceModule,
      controllers: service.controllers,
      providers: [
        { provide: SERVICE, useValue: service },
        { provide: Runtime, useValue: runtime },
        { provide: Schema, useFactory: () => new Schema(runtime.database, service.name, tables) },
        ...(service.duty ? [{ provide: Duty, useClass: service.duty }] : []),
        Projects,
        Sites,
        Worker,
        Follower,
        ...(service.providers ?? []),
      ],
    };
  }
}

import { createHash } from 'node:crypto';
import { extname, parse } from 'node:path';
import { promisify } from 'node:util';
import { Controller, Get, Header, Param, Post, Query, Req, Res, StreamableFile } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import express, { type Request, type Response } from 'express';
import { limits, slugOf, type Upload } from '#domain';
import { Runtime } from '#service';
import { modelCopyOf, objectName, prepareImage, SiteFailure } from '#site';
import { Replies } from '../http/openapi.js';
import { Problem } from '../http/problem.js';
import { SiteReader } from './site-reader.js';
import { ImageName, NamedParams, SiteParams } from './site.dto.js';
import { uploadView } from './site.views.js';

const readBytes = promisify(express.raw({ limit: limits.imageBytes, type: () => true }));

/** Diffs and logs hold what models and builds wrote, so all but images is plain text. */
const imageTypes: Record<string, string> = {
  '.jpg': 'jpeg',
  '.png': 'png',
  '.webp': 'webp',
  '.gif': 'gif',
  '.avif': 'avif',
};

@ApiTags('sites')
@Controller('api/sites/:site')
export class FilesController {
  constructor(
    private readonly reader: SiteReader,
    private readonly runtime: Runtime,
  ) {}

  /** The body is read here, after sign-in, and not by the JSON parser. */
  @Post('images')
  @ApiConsumes('application/octet-stream')
  @ApiBody({ schema: { type: 'string', format: 'binary' } })
  @Replies(
    201,
    uploadView,
    'The image, upright and without its metadata. A brief or an entry refers to it by id',
  )
  async upload(
    @Param() params: SiteParams,
    @Query() { name = '' }: ImageName,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Upload> {
    const site = this.reader.declared(params.site);
    await readBytes(request, response).catch((error: unknown) => {
      throw (error as { status?: number }).status === 413
        ? new Problem('image_too_large', 'An image may be 25 MB. Send a smaller copy.')
        : error;
    });
    const image = await prepareImage((request.body as Buffer | undefined) ?? Buffer.alloc(0)).catch(
      (error: unknown) => {
        throw error instanceof SiteFailure
          ? new Problem(error.reason === 'image_too_large' ? error.reason : 'not_an_image', error.message)
          : error;
      },
    );

    const digest = createHash('sha256').update(image.site).digest('hex').slice(0, 12);
    const file = `${slugOf(parse(name).name, 'image')}-${digest}.${image.extension}`;
    const upload = { id: file, file, width: image.width, height: image.height };
    const { objects } = this.runtime;
    if (await objects.metadataOf(objectName(site.id, file))) return upload;
    await objects.put(objectName(site.id, modelCopyOf(file)), image.model);
    await objects.put(objectName(site.id, file), image.site, { upload: JSON.stringify(upload) });
    return upload;
  }

  @Get('files/:name')
  @Header('Cache-Control', 'private, max-age=31536000, immutable')
  @ApiOkResponse({ description: 'An uploaded image, a screenshot, a diff or a log' })
  async file(@Param() { site, name }: NamedParams): Promise<StreamableFile> {
    const { id } = this.reader.declared(site);
    const bytes = /^[\w.-]{1,200}$/.test(name)
      ? await this.runtime.objects.get(objectName(id, name))
      : undefined;
    if (!bytes) throw new Problem('artifact_not_found', 'This site has no such file. Check its name.');
    const image = imageTypes[extname(name)];
    return new StreamableFile(bytes, { type: image ? `image/${image}` : 'text/plain; charset=utf-8' });
  }
}

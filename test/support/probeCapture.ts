// Decodes a capture with the browser's own image and video decoders.
import { ALL_FORMATS, BufferSource, EncodedPacketSink, Input } from 'mediabunny';
import type { Page } from 'playwright-core';

/** Runs in the page. Gives each frame's size, length and pixels. */
async function decodeInPage({ image, video }) {
  const frames = [];
  const take = (frame) => {
    const { displayWidth: width, displayHeight: height, duration } = frame;
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(frame, 0, 0);
    frame.close();
    frames.push({ width, height, duration, pixels: context.getImageData(0, 0, width, height).data });
  };
  if (image) {
    const decoder = new ImageDecoder(image);
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++)
      take((await decoder.decode({ frameIndex })).image);
  } else {
    const decoder = new VideoDecoder({ output: take, error: reportError });
    decoder.configure(video.config);
    for (const packet of video.packets) decoder.decode(new EncodedVideoChunk(packet));
    await decoder.flush();
  }
  const digests = await Promise.all(frames.map(({ pixels }) => crypto.subtle.digest('SHA-1', pixels)));
  return {
    width: frames[0].width,
    height: frames[0].height,
    frameCount: frames.length,
    distinctFrames: new Set(digests.map((digest) => new Uint8Array(digest).join())).size,
    seconds: frames.reduce((sum, { duration }) => sum + duration, 0) / 1e6,
  };
}

export async function probeCapture(page: Page, extension: string, bytes: Uint8Array) {
  const data = new Uint8Array(bytes);
  if (extension === 'png' || extension === 'gif')
    return {
      codec: extension,
      ...(await page.evaluate(decodeInPage, { image: { type: `image/${extension}`, data } })),
    };

  const track = await new Input({
    source: new BufferSource(data),
    formats: ALL_FORMATS,
  }).getPrimaryVideoTrack();
  const packets = [];
  for await (const packet of new EncodedPacketSink(track).packets()) {
    const { type, microsecondTimestamp: timestamp, microsecondDuration: duration } = packet;
    packets.push({ type, timestamp, duration, data: packet.data });
  }
  const video = { config: await track.getDecoderConfig(), packets };
  return { codec: await track.getCodec(), ...(await page.evaluate(decodeInPage, { video })) };
}

// Decodes a video with the browser's own decoder, for the jobs that the core sets.
import { BlobSource, Input, MATROSKA, MP4, QTFF, VideoSampleSink, WEBM } from "mediabunny";
import type { VideoCommand, VideoFailure } from "../script/protocol";

interface Job {
  name: string;
  /** Seconds. */
  from: number;
  to: number;
  /** About how many pixels a frame is shrunk to. */
  pixels: number;
}

/** Runs a command of the core, and returns its answer as JSON. */
type Run = (command: VideoCommand) => string;

async function feed(job: Job, file: Blob | undefined, run: Run): Promise<void> {
  const isDone = (command: VideoCommand): boolean =>
    (JSON.parse(run(command)) as { done: boolean }).done;
  const refuse = (reason: VideoFailure): void => void run(["video", "end", reason]);
  if (!file) {
    refuse("damaged");
    return;
  }
  if (!("VideoDecoder" in globalThis)) {
    refuse("no-decoder");
    return;
  }
  /** Seconds up to which frames have been given. */
  let reached = 0;
  const input = new Input({ source: new BlobSource(file), formats: [MP4, QTFF, WEBM, MATROSKA] });
  try {
    const track = await input.getPrimaryVideoTrack();
    if (!track) {
      refuse("no-pictures");
      return;
    }
    if (!(await track.canDecode())) {
      refuse("codec");
      return;
    }
    const start = Math.max(await track.getFirstTimestamp(), 0);
    const seconds = (await track.computeDuration()) - start;
    const [across, down] = [await track.getDisplayWidth(), await track.getDisplayHeight()];
    if (isDone(["video", "begin", across, down, seconds])) return;
    const scale = Math.min(1, Math.sqrt(job.pixels / (across * down)));
    const [width = 0, height = 0] = [across, down].map(
      (side) => 2 * Math.floor((side * scale) / 2 + 1e-6),
    );
    const pen = new OffscreenCanvas(width, height).getContext("2d", {
      willReadFrequently: true,
      alpha: false,
    });
    if (!pen) throw new Error("there is no canvas");
    for await (const sample of new VideoSampleSink(track).samples(
      start + job.from,
      start + job.to,
    )) {
      const time = sample.timestamp - start;
      reached = time + sample.duration;
      sample.draw(pen, 0, 0, width, height);
      sample.close();
      const pixels = new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer);
      if (isDone(["video", "frame", time, width, height, pixels])) return;
      // This lets the page's requests in, such as the one to stop.
      await new Promise((resolve) => setTimeout(resolve));
    }
    if (reached <= Math.max(0, 0.8 * Math.min(seconds, job.to))) throw new Error("it ends early");
    run(["video", "end", ""]);
  } catch {
    refuse(reached > 0 ? "cut-short" : "damaged");
  } finally {
    input.dispose();
  }
}

let decoding = false;

/** Decodes for each job that is waiting, unless that is being done already. */
export async function decodeVideos(files: Map<string, Blob>, run: Run): Promise<void> {
  if (decoding) return;
  decoding = true;
  for (;;) {
    const job = JSON.parse(run(["video", "next"])) as Job | { name?: undefined };
    if (job.name === undefined) break;
    await feed(job, files.get(job.name), run);
  }
  decoding = false;
}

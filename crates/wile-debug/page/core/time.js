// The moment on show, the stretch of time around it, and moving through both.

import { get } from "./api.js";
import { command, toast } from "./commands.js";
import { formatTime } from "./format.js";
import { state, update, watch } from "./store.js";

/** A scene's tick. A game's may differ: the server answers for the last tick at or before the moment. */
export const TICK = 0.05;
/** No two ticks are closer. */
const INSTANT = 1e-6;
const LIVE_SPAN = 30;
const SHORTEST_SPAN = 1;

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

export function keptRange() {
  return { start: state.status?.start ?? 0, end: state.status?.end ?? 0 };
}

export function moment() {
  return state.time ?? keptRange().end;
}

export function isPlaying() {
  const live = state.status?.live;
  return live ? !live.paused : state.replaying;
}

function longestSpan() {
  const { start, end } = keptRange();
  return Math.max(end - start, state.status?.live ? LIVE_SPAN : SHORTEST_SPAN);
}

export function visibleRange() {
  const { start, end } = keptRange();
  const span = Math.min(state.span ?? (state.status?.live ? LIVE_SPAN : Infinity), longestSpan());
  const from = Math.max(start, Math.min(state.spanEnd ?? end, end) - span);
  return { from, to: from + span, span };
}

/** Shows that moment, and slides the timeline if it lies outside. @param {number} time */
export function seek(time) {
  const { start, end } = keptRange();
  const { from, to, span } = visibleRange();
  const target = clamp(Math.round(time * 1e6) / 1e6, start, end);
  const spanEnd = target > to ? target + span * 0.8 : target < from ? target + span * 0.2 : to;
  update({ time: target, spanEnd });
}

/** A seek by the user, who takes over from playback. @param {number} time */
export function scrub(time) {
  // With no server, the answers could not follow the clock.
  if (state.connection === "down") return;
  update({ replaying: false });
  if (state.status?.live && time >= keptRange().end) goToLatest();
  else seek(time);
}

export function goToLatest() {
  update({ time: null, spanEnd: null, replaying: false });
}

/** @param {number} factor Above 1 zooms in. @param {number} pivot The moment that stays in place. */
export function zoomTimeline(factor, pivot = moment()) {
  const { to, span } = visibleRange();
  const zoomed = clamp(span / factor, SHORTEST_SPAN, longestSpan());
  const isFollowing = state.time === null && state.spanEnd === null && Boolean(state.status?.live);
  update({ span: zoomed, spanEnd: isFollowing ? null : pivot + ((to - pivot) * zoomed) / span });
}

export function showAllTime() {
  update({ span: Infinity, spanEnd: null });
}

export function togglePlay() {
  const { start, end } = keptRange();
  const live = state.status?.live;
  if (live) {
    if (live.paused) goToLatest();
    command({ do: live.paused ? "play" : "pause" });
    return;
  }
  if (!state.replaying && moment() >= end) seek(start);
  update({ replaying: !state.replaying });
}

/** Each step starts from where the one before has led. */
let stepping = Promise.resolve();

/** Goes to the nearest tick that is at least so far off. Only the server knows the ticks. @param {number} seconds */
async function goBy(seconds) {
  update({ replaying: false });
  const from = state.time;
  const tick = await get("tick", { at: moment(), by: seconds }).catch(() => null);
  if (tick !== null && state.time === from) scrub(tick);
}

/** @param {number} seconds */
export function stepBy(seconds) {
  stepping = stepping.then(() => goBy(seconds));
}

export function stepBack() {
  stepBy(-INSTANT);
}

/** At the latest moment of a live game, a step forward runs one more tick. */
export function stepForward() {
  stepping = stepping.then(() => (state.status?.live && state.time === null ? runOneTick() : goBy(INSTANT)));
}

function runOneTick() {
  if (isPlaying()) command({ do: "pause" });
  command({ do: "step" });
}

/** Goes to the start of the selected agent's previous or next plan. @param {-1 | 1} direction */
export function jumpToPlan(direction) {
  const starts = state.timeline?.plans.map((plan) => plan.started_at) ?? [];
  const { from, to } = visibleRange();
  if (direction > 0) stepBy((starts.find((time) => time > moment() + INSTANT) ?? to + TICK) - moment());
  else scrub(starts.findLast((time) => time < moment() - INSTANT) ?? from - TICK);
}

/** The answers are about a tick that the server still has, so the clock must show that tick. */
export function keepClockOnTick() {
  watch(["world", "time", "status", "replaying"], () => {
    const { time, world, replaying } = state;
    if (time === null) return;
    if (time < keptRange().start) {
      toast(`${formatTime(time)} s is no longer kept. This is the earliest moment that is.`);
      seek(keptRange().start);
    } else if (world?.asked === time && !replaying) update({ time: world.time });
  });
}

export function startPlayback() {
  /** @type {number | null} */
  let lastFrameAt = null;
  const nextFrame = watch(["replaying"], () => {
    const now = performance.now();
    const elapsed = Math.min((now - (lastFrameAt ?? now)) / 1000, 0.25);
    lastFrameAt = state.replaying ? now : null;
    if (!state.replaying) return;
    seek(moment() + elapsed * state.replaySpeed);
    if (moment() >= keptRange().end) update({ replaying: false });
    nextFrame();
  });
}

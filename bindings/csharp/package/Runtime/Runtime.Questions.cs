#nullable enable
using System;
using static Wile.Marshalling;
using static Wile.Native;

namespace Wile
{
    public sealed unsafe partial class Runtime
    {
        private PathQuestion[] _pathQuestions = Array.Empty<PathQuestion>();
        private LateSensorQuestion[] _sensorQuestions = Array.Empty<LateSensorQuestion>();
        private RawSensorAnswer[] _sensorAnswers = Array.Empty<RawSensorAnswer>();

        /// <summary>
        /// Says that earlier <c>PathAnswer</c>s may no longer hold, as when a door opens. Each agent asks again when it
        /// rethinks.
        /// </summary>
        public void MapChanged() => Check(wile_map_changed(_handle));

        /// <summary>
        /// Says whether a path may be shorter than the straight line. Far targets then cannot be ruled out without asking.
        /// </summary>
        public void SetPortals(bool hasPortals) => Check(wile_set_portals(_handle, hasPortals));

        /// <summary>Says whether the game answers paths between ticks. Those that <c>Path</c> answers are left out.</summary>
        public void SetPathsLater(bool later) => Check(wile_set_paths_later(_handle, later));

        /// <summary>Says whether the game answers every sensor between ticks, and not in <c>Sense</c>.</summary>
        public void SetSensesLater(bool later) => SetSensesLater(default, later);

        /// <summary>The same for one sensor.</summary>
        public void SetSensesLater(SensorId sensor, bool later) =>
            Check(wile_set_senses_later(_handle, sensor.Bits, later));

        /// <summary>
        /// Takes the questions about paths that have been left open. Answer each, in any order and at any time. The span
        /// is reused by the next call. After a load, all that were open are given again.
        /// </summary>
        public Span<PathQuestion> TakePathQuestions() =>
            TakeAll(ref _pathQuestions, (RuntimeHandle ai, void* first, nuint size, nuint room, out nuint count) =>
                wile_take_path_questions(ai, (PathQuestion*)first, size, room, out count));

        /// <summary>Like <c>TakePathQuestions</c>, for sensors.</summary>
        public Span<LateSensorQuestion> TakeSensorQuestions() =>
            TakeAll(ref _sensorQuestions, (RuntimeHandle ai, void* first, nuint size, nuint room, out nuint count) =>
                wile_take_sensor_questions(ai, (RawLateSensorQuestion*)first, size, room, out count));

        /// <summary>
        /// Answers an open question. An agent that assumed otherwise rethinks in the next tick. <c>NotYet</c> puts the
        /// question back, and an answer that is no longer wanted is passed over.
        /// </summary>
        public void AnswerPath(QuestionId id, PathAnswer answer) => Check(wile_answer_paths(_handle, &id, &answer, 1));

        /// <summary>Answers many at once. If one is refused, its question stays open, and the rest still count.</summary>
        public void AnswerPaths(ReadOnlySpan<QuestionId> ids, ReadOnlySpan<PathAnswer> answers)
        {
            fixed (QuestionId* firstId = &First(ids))
            fixed (PathAnswer* first = &First(answers))
            {
                Check(wile_answer_paths(_handle, firstId, first, SameLength(ids.Length, answers.Length)));
            }
        }

        /// <summary>
        /// Answers an open call of a sensor. A default value means the sensor's default. An answer that is no longer
        /// wanted is passed over.
        /// </summary>
        public void AnswerSensor(QuestionId id, Value answer)
        {
            var raw = new RawSensorAnswer(answer);
            Check(wile_answer_sensors(_handle, &id, &raw, 1));
        }

        /// <inheritdoc cref="AnswerPaths"/>
        public void AnswerSensors(ReadOnlySpan<QuestionId> ids, ReadOnlySpan<Value> answers)
        {
            fixed (QuestionId* firstId = &First(ids))
            fixed (Value* given = &First(answers))
            fixed (RawSensorAnswer* raw = WithRoom(ref _sensorAnswers, answers.Length))
            {
                for (var index = 0; index < answers.Length; index++)
                {
                    raw[index] = new RawSensorAnswer(given[index]);
                }
                Check(wile_answer_sensors(_handle, firstId, raw, SameLength(ids.Length, answers.Length)));
            }
        }

        private delegate Status TakeCall(RuntimeHandle ai, void* first, nuint size, nuint room, out nuint count);

        private Span<T> TakeAll<T>(ref T[] questions, TakeCall take) where T : unmanaged
        {
            var total = 0;
            do
            {
                fixed (T* first = WithRoom(ref questions, total + 1))
                {
                    Check(take(_handle, first + total, (nuint)sizeof(T), (nuint)(questions.Length - total), out var count));
                    total += (int)count;
                }
            }
            while (total == questions.Length);
            return questions.AsSpan(0, total);
        }
    }
}

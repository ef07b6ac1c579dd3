// This file is generated from wile.h; see crates/wile-c/tests/imports.rs.
#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wile
{
    /// <summary>The functions of wile.h.</summary>
    internal static unsafe class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "wile_c";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;
        internal const string Version = "0.2.0";

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr wile_last_error();

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr wile_version();

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_check_version(
            byte[]? builtWith);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_allocator(
            IntPtr allocate,
            IntPtr free,
            IntPtr context);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_log(
            IntPtr log,
            IntPtr context);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_log(
            uint level,
            byte[]? message);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern nuint wile_last_problem_count();

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_last_problem(
            nuint index,
            out RawProblem @out,
            nuint problemSize);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_domain_load(
            byte[]? path,
            out DomainHandle @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_domain_load_with(
            byte[]? path,
            ReadFn read,
            IntPtr context,
            out DomainHandle @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_domain_parse(
            byte[]? toml,
            out DomainHandle @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void wile_domain_free(
            IntPtr domain);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_id(
            DomainHandle domain,
            Sort sort,
            byte[]? name,
            out ulong @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_id_name(
            DomainHandle domain,
            Sort sort,
            ulong id,
            byte* buffer,
            nuint capacity,
            out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_ids(
            DomainHandle domain,
            Sort sort,
            void* @out,
            nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_kind_facts(
            DomainHandle domain,
            ulong kind,
            void* @out,
            nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_builder_new(
            out BuilderHandle @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void wile_builder_free(
            IntPtr builder);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_builder_text(
            BuilderHandle builder,
            byte[]? path,
            byte[]? value);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_builder_number(
            BuilderHandle builder,
            byte[]? path,
            double value);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_builder_bool(
            BuilderHandle builder,
            byte[]? path,
            [MarshalAs(UnmanagedType.U1)] bool value);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_builder_table(
            BuilderHandle builder,
            byte[]? path);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_builder_list(
            BuilderHandle builder,
            byte[]? path);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_builder_to_toml(
            BuilderHandle builder,
            byte* buffer,
            nuint capacity,
            out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_builder_build(
            BuilderHandle builder,
            out DomainHandle @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_runtime_new(
            DomainHandle domain,
            out RuntimeHandle @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_runtime_free(
            IntPtr ai);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_runtime_domain(
            RuntimeHandle ai,
            out DomainHandle @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_tick(
            RuntimeHandle ai,
            double dt);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_turn(
            RuntimeHandle ai);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_turn_for(
            RuntimeHandle ai,
            ulong agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_advance(
            RuntimeHandle ai,
            double dt);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_time(
            RuntimeHandle ai,
            out double @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_work_limit(
            RuntimeHandle ai,
            uint units);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_budget(
            RuntimeHandle ai,
            uint units);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_seed(
            RuntimeHandle ai,
            ulong seed);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_work_done(
            RuntimeHandle ai,
            out ulong @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_rethink_every(
            RuntimeHandle ai,
            ulong agent,
            double* seconds);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_reload(
            RuntimeHandle ai,
            DomainHandle domain);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_dropped(
            RuntimeHandle ai,
            byte* buffer,
            nuint capacity,
            out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_spawn(
            RuntimeHandle ai,
            in RawDef def,
            nuint defSize,
            out ulong @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_add_object(
            RuntimeHandle ai,
            in RawDef def,
            nuint defSize,
            out ulong @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_remove(
            RuntimeHandle ai,
            ulong @object);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_position(
            RuntimeHandle ai,
            ulong @object,
            Point at);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_positions(
            RuntimeHandle ai,
            void* objects,
            Point* positions,
            nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_position(
            RuntimeHandle ai,
            ulong @object,
            out Point @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_kind_of(
            RuntimeHandle ai,
            ulong @object,
            out ulong @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_user_data(
            RuntimeHandle ai,
            ulong @object,
            out ulong @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_user_data(
            RuntimeHandle ai,
            ulong @object,
            ulong userData);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_name(
            RuntimeHandle ai,
            ulong @object,
            byte* buffer,
            nuint capacity,
            out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_find(
            RuntimeHandle ai,
            byte[]? name,
            out ulong @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_contains(
            RuntimeHandle ai,
            ulong @object,
            [MarshalAs(UnmanagedType.U1)] out bool @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_is_agent(
            RuntimeHandle ai,
            ulong @object,
            [MarshalAs(UnmanagedType.U1)] out bool @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_agents(
            RuntimeHandle ai,
            void* @out,
            nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_objects(
            RuntimeHandle ai,
            void* @out,
            nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_get(
            RuntimeHandle ai,
            ulong owner,
            ulong fact,
            out RawValue @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set(
            RuntimeHandle ai,
            ulong owner,
            ulong fact,
            RawValue value);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_each(
            RuntimeHandle ai,
            ulong fact,
            void* owners,
            RawValue* values,
            nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_get_personal(
            RuntimeHandle ai,
            ulong agent,
            ulong @object,
            ulong fact,
            out RawValue @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_personal(
            RuntimeHandle ai,
            ulong agent,
            ulong @object,
            ulong fact,
            RawValue value);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_fact_of(
            RuntimeHandle ai,
            ulong @object,
            byte[]? name,
            out ulong @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_apply(
            RuntimeHandle ai,
            byte[]? effect,
            ulong agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_why_false(
            RuntimeHandle ai,
            byte[]? condition,
            byte* buffer,
            nuint capacity,
            out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_get_place(
            RuntimeHandle ai,
            ulong owner,
            ulong fact,
            out RawPlace @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_place(
            RuntimeHandle ai,
            ulong owner,
            ulong fact,
            RawPlace place);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_each_place(
            RuntimeHandle ai,
            ulong fact,
            void* owners,
            RawPlace* places,
            nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_get_personal_place(
            RuntimeHandle ai,
            ulong agent,
            ulong @object,
            ulong fact,
            out RawPlace @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_personal_place(
            RuntimeHandle ai,
            ulong agent,
            ulong @object,
            ulong fact,
            RawPlace place);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_get_entry(
            RuntimeHandle ai,
            ulong owner,
            ulong fact,
            ulong item,
            out double @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_entry(
            RuntimeHandle ai,
            ulong owner,
            ulong fact,
            ulong item,
            double amount);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_entries(
            RuntimeHandle ai,
            ulong owner,
            ulong fact,
            Entry* @out,
            nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_bookings(
            RuntimeHandle ai,
            ulong owner,
            ulong fact,
            ulong item,
            Booking* @out,
            nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_derived(
            RuntimeHandle ai,
            ulong agent,
            ulong derived,
            out RawValue @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_derived_place(
            RuntimeHandle ai,
            ulong agent,
            ulong derived,
            out RawPlace @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_force_step_with(
            RuntimeHandle ai,
            ulong agent,
            ulong action,
            ulong option,
            ulong target,
            void* names,
            void* objects,
            nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_next_events(
            RuntimeHandle ai,
            RawEvent* @out,
            nuint eventSize,
            nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_current_run(
            RuntimeHandle ai,
            ulong agent,
            out RawEvent @out,
            nuint eventSize);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr wile_event_kind_name(
            EventKind kind);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr wile_outcome_name(
            Outcome outcome);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr wile_reason_name(
            Reason reason);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_finish(
            RuntimeHandle ai,
            RunId run,
            Report report);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_try_finish(
            RuntimeHandle ai,
            RunId run,
            Report report,
            [MarshalAs(UnmanagedType.U1)] out bool @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_end_early(
            RuntimeHandle ai,
            RunId run);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_progress(
            RuntimeHandle ai,
            RunId run,
            double share);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_interruptible(
            RuntimeHandle ai,
            RunId run,
            [MarshalAs(UnmanagedType.U1)] bool interruptible);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_is_last_task(
            RuntimeHandle ai,
            RunId run,
            [MarshalAs(UnmanagedType.U1)] out bool @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_apply_sizeless(
            RuntimeHandle ai,
            RunId run,
            double amount);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_game(
            RuntimeHandle ai,
            in RawGame game,
            nuint gameSize);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_path_along(
            in PathQuestion question,
            nuint questionSize,
            Point* corners,
            nuint count,
            out PathAnswer @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_map_changed(
            RuntimeHandle ai);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_portals(
            RuntimeHandle ai,
            [MarshalAs(UnmanagedType.U1)] bool hasPortals);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_paths_later(
            RuntimeHandle ai,
            [MarshalAs(UnmanagedType.U1)] bool later);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_senses_later(
            RuntimeHandle ai,
            ulong sensor,
            [MarshalAs(UnmanagedType.U1)] bool later);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_take_path_questions(
            RuntimeHandle ai,
            PathQuestion* @out,
            nuint questionSize,
            nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_take_sensor_questions(
            RuntimeHandle ai,
            RawLateSensorQuestion* @out,
            nuint questionSize,
            nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_answer_paths(
            RuntimeHandle ai,
            QuestionId* ids,
            PathAnswer* answers,
            nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_answer_sensors(
            RuntimeHandle ai,
            QuestionId* ids,
            RawSensorAnswer* answers,
            nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_threads(
            RuntimeHandle ai,
            uint threads);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_jobs(
            RuntimeHandle ai,
            in RawJobs jobs,
            nuint jobsSize);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_current_plan(
            RuntimeHandle ai,
            ulong agent,
            out RawPlan @out,
            nuint planSize,
            RawStep* steps,
            nuint stepSize,
            nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_plan(
            RuntimeHandle ai,
            ulong agent,
            ulong goal,
            out RawPlan @out,
            nuint planSize,
            RawStep* steps,
            nuint stepSize,
            nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_rethink(
            RuntimeHandle ai,
            ulong agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_abort(
            RuntimeHandle ai,
            ulong agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_retarget(
            RuntimeHandle ai,
            ulong agent,
            ulong from,
            ulong to);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_force_goal(
            RuntimeHandle ai,
            ulong agent,
            ulong goal,
            ulong target);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_force_step(
            RuntimeHandle ai,
            ulong agent,
            ulong action,
            ulong option,
            ulong target);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_hand_back(
            RuntimeHandle ai,
            ulong agent);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_paused(
            RuntimeHandle ai,
            ulong agent,
            [MarshalAs(UnmanagedType.U1)] bool paused);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_is_paused(
            RuntimeHandle ai,
            ulong agent,
            [MarshalAs(UnmanagedType.U1)] out bool @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_type_of(
            RuntimeHandle ai,
            ulong agent,
            out ulong @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_type(
            RuntimeHandle ai,
            ulong agent,
            ulong agentType);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_enabled(
            RuntimeHandle ai,
            ulong agent,
            Sort sort,
            ulong subject,
            [MarshalAs(UnmanagedType.U1)] bool enabled);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_enabled_for_type(
            RuntimeHandle ai,
            ulong agentType,
            Sort sort,
            ulong subject,
            [MarshalAs(UnmanagedType.U1)] bool enabled);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_cooldown(
            RuntimeHandle ai,
            ulong agent,
            Sort sort,
            ulong subject,
            double seconds);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_raise(
            RuntimeHandle ai,
            in RawRaise raise,
            nuint raiseSize);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_claim(
            RuntimeHandle ai,
            ulong agent,
            ulong @object);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_release(
            RuntimeHandle ai,
            ulong agent,
            ulong @object);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_claimants(
            RuntimeHandle ai,
            ulong @object,
            void* @out,
            nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_job_roles(
            DomainHandle domain,
            ulong job,
            RoleDeclaration* @out,
            nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_start_job(
            RuntimeHandle ai,
            ulong job,
            ulong target,
            void* roles,
            void* agents,
            nuint count,
            out ulong @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_cancel_job(
            RuntimeHandle ai,
            ulong team);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_team_of(
            RuntimeHandle ai,
            ulong agent,
            out ulong @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_teams(
            RuntimeHandle ai,
            ulong* @out,
            nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_team(
            RuntimeHandle ai,
            ulong team,
            out RawTeam @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_team_members(
            RuntimeHandle ai,
            ulong team,
            Member* @out,
            nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_success_rate(
            RuntimeHandle ai,
            ulong agentType,
            Sort sort,
            ulong subject,
            out double @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_record_outcome(
            RuntimeHandle ai,
            ulong agentType,
            Sort sort,
            ulong subject,
            [MarshalAs(UnmanagedType.U1)] bool succeeded);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_reset_success_rates(
            RuntimeHandle ai,
            ulong agentType);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_export_success_rates(
            RuntimeHandle ai,
            byte* buffer,
            nuint capacity,
            out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_import_success_rates(
            RuntimeHandle ai,
            byte[]? exported);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_watch(
            RuntimeHandle ai,
            ulong agent,
            [MarshalAs(UnmanagedType.U1)] bool watched);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_is_watched(
            RuntimeHandle ai,
            ulong agent,
            [MarshalAs(UnmanagedType.U1)] out bool @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_overlay(
            RuntimeHandle ai,
            ulong agent,
            byte* buffer,
            nuint capacity,
            out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_explain(
            RuntimeHandle ai,
            ulong agent,
            byte* buffer,
            nuint capacity,
            out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_why_not(
            RuntimeHandle ai,
            ulong agent,
            ulong goal,
            byte* buffer,
            nuint capacity,
            out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_set_note(
            RuntimeHandle ai,
            RunId run,
            byte[]? note);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void wile_bytes_free(
            ref RawBytes bytes);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_save(
            RuntimeHandle ai,
            out RawBytes @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_load(
            RuntimeHandle ai,
            byte* data,
            nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_save_to(
            RuntimeHandle ai,
            byte[]? path);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_load_from(
            RuntimeHandle ai,
            byte[]? path);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_state_hash(
            RuntimeHandle ai,
            out ulong @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_take_agent(
            RuntimeHandle ai,
            ulong agent,
            out RawBytes @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_put_agent(
            RuntimeHandle ai,
            byte* data,
            nuint length,
            out ulong @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_debugger_start(
            RuntimeHandle ai,
            ushort port);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_debugger_url(
            RuntimeHandle ai,
            byte* buffer,
            nuint capacity,
            out nuint length);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_debugger_edit(
            RuntimeHandle ai,
            byte[]? path);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_debugger_update(
            RuntimeHandle ai,
            out double @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_debugger_stop(
            RuntimeHandle ai);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_recording_start(
            RuntimeHandle ai,
            byte[]? path);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_recording_stop(
            RuntimeHandle ai);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_all_facts(
            DomainHandle domain,
            void* @out,
            nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_inventories(
            DomainHandle domain,
            void* @out,
            nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_fact_declaration(
            DomainHandle domain,
            ulong fact,
            out RawFactDeclaration @out,
            nuint declarationSize);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_sensor_declaration(
            DomainHandle domain,
            ulong sensor,
            out RawSensorDeclaration @out,
            nuint declarationSize);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_sensor_args(
            DomainHandle domain,
            ulong sensor,
            void* @out,
            nuint capacity,
            out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status wile_enum_values(
            DomainHandle domain,
            Sort sort,
            ulong id,
            void* @out,
            nuint capacity,
            out nuint count);
    }
}

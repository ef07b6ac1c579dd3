#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wile
{
    internal abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    internal sealed class DomainHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.wile_domain_free(handle);
            return true;
        }
    }

    internal sealed class BuilderHandle : Handle
    {
        protected override bool ReleaseHandle()
        {
            Native.wile_builder_free(handle);
            return true;
        }
    }

    internal sealed class RuntimeHandle : Handle
    {
        /// <summary>Weak, so that a runtime that its own callbacks refer to can be collected.</summary>
        public GCHandle Callbacks;

        protected override bool ReleaseHandle()
        {
            if (Callbacks.IsAllocated)
            {
                Callbacks.Free();
            }
            return Native.wile_runtime_free(handle) == Status.Ok;
        }
    }
}

#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using UnityEditor.AssetImporters;
using UnityEngine;
using Wile.Unity;

namespace Wile.Editor
{
    /// <summary>A file with mistakes is imported too, so that components keep their reference to it.</summary>
    [ScriptedImporter(1, "toml")]
    internal sealed class DomainImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext ctx)
        {
            var asset = ScriptableObject.CreateInstance<WileDomain>();
            try
            {
                using var domain = Domain.Load(ctx.assetPath, path => Read(ctx, asset, WileDomain.Normalized(path)));
                asset.names.AddRange(Names(domain).Distinct());
            }
            catch (WileException error)
            {
                asset.problems.AddRange(error.Problems.Select(it => it.Help.Length > 0 ? $"{it} ({it.Help})" : $"{it}"));
                asset.problems.AddRange(error.Problems.Count > 0 ? Array.Empty<string>() : new[] { error.Message });
            }
            catch (Exception error) when (error is IOException or DllNotFoundException or UnauthorizedAccessException)
            {
                asset.problems.Add($"{ctx.assetPath}: {error.Message}");
            }
            // An import must give the same result each time.
            using var hash = SHA256.Create();
            var all = Encoding.UTF8.GetBytes(string.Join("\0", asset.paths.Concat(asset.texts)));
            asset.stamp = Convert.ToBase64String(hash.ComputeHash(all));
            ctx.AddObjectToAsset("domain", asset);
            ctx.SetMainObject(asset);
        }

        private static string? Read(AssetImportContext ctx, WileDomain asset, string path)
        {
            // A missing one too, so that making it imports this again.
            if (path != ctx.assetPath)
            {
                ctx.DependsOnSourceAsset(path);
            }
            if (!File.Exists(path))
            {
                return null;
            }
            try
            {
                asset.texts.Add(File.ReadAllText(path, new UTF8Encoding(false, throwOnInvalidBytes: true)));
            }
            catch (DecoderFallbackException)
            {
                throw new IOException($"{path} is not UTF-8; save it so");
            }
            asset.paths.Add(path);
            return asset.texts[^1];
        }

        private static IEnumerable<string> Names(Domain domain) => new (NameOf Sort, IEnumerable<string> Names)[]
        {
            (NameOf.Action, domain.GetActions().Select(domain.NameOf)),
            (NameOf.Event, domain.GetEvents().Select(domain.NameOf)),
            (NameOf.Fact, domain.GetAllFacts().Select(domain.NameOf)),
            (NameOf.Goal, domain.GetGoals().Select(domain.NameOf)),
            (NameOf.Job, domain.GetJobs().Select(domain.NameOf)),
            (NameOf.Kind, domain.GetKinds().Select(domain.NameOf)),
            (NameOf.Type, domain.GetAgentTypes().Select(domain.NameOf)),
        }.SelectMany(list => list.Names.Select(name => $"{list.Sort}:{name}"));
    }
}

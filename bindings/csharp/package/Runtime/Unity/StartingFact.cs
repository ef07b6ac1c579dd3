#nullable enable
using System;
using System.Globalization;
using UnityEngine;

namespace Wile.Unity
{
    /// <summary>A starting value other than the default.</summary>
    [Serializable]
    public sealed class StartingFact
    {
        /// <summary>The fact's name, without its kind's.</summary>
        [Tooltip("The fact's name, without its kind's"), WileName(NameOf.Fact)]
        public string fact = "";

        /// <summary>A number, true or false, or one of an enum's values.</summary>
        [Tooltip("A number, true or false, or one of an enum's values")]
        public string value = "";

        /// <summary>For a fact that holds an object, that object. For a place, what stands there.</summary>
        [Tooltip("For a fact that holds an object, that object. For a place, what stands there")]
        public Transform? target;

        internal Value For(Domain domain, Fact of)
        {
            var (range, text) = (domain.DeclarationOf(of).Range, value.Trim());
            if (range.IsPlace)
            {
                return target != null ? target.position : (Value)(Point?)null;
            }
            if (range.IsObject)
            {
                return target != null ? WileObject.IdOf(target.GetComponent<WileObject>(), fact) : default(ObjectId);
            }
            if (range.IsSymbol)
            {
                return domain.Symbol(text);
            }
            if (range.IsBool && bool.TryParse(text, out var flag))
            {
                return flag;
            }
            return range.IsNumber && double.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out var number)
                ? number
                : throw new FormatException(
                    $"`{fact}` must be {(range.IsBool ? "true or false" : "a number such as 2.5")}, not `{value}`.");
        }
    }
}
